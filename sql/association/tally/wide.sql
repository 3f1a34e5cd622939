-- One row per itemset, with its baskets in all and in each stratum.
-- As columns, so that sums over strata are taken in one fixed order.
SELECT
    id,
{% for stratum in strata %}
    CAST(sum(CASE WHEN stratum = {{ stratum }} THEN baskets ELSE 0 END) AS BIGINT) AS in_{{ stratum }},
{% endfor %}
    CAST({{ total or "sum(baskets)" }} AS BIGINT) AS baskets
FROM {{ counts }} AS counts
GROUP BY id
