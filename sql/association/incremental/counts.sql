-- One row per partition, itemset and size band, with its baskets.
SELECT
    CAST({{ fn.quotient("stratum", bands) }} AS INTEGER) AS side,
    id,
    CAST(stratum % {{ bands }} AS INTEGER) AS band,
    CAST(baskets AS BIGINT) AS baskets
FROM {{ counts }} AS counts
{% if only %}
WHERE id IN (SELECT id FROM {{ only }})
{% endif %}
