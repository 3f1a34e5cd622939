-- One row per itemset, with its baskets in all and in each stratum.
-- As columns, so that sums over strata are taken in one fixed order.
SELECT
    counts.id,
{% for stratum in strata %}
    CAST(sum(CASE WHEN stratum = {{ stratum }} THEN counts.baskets ELSE 0 END) AS BIGINT) AS in_{{ stratum }},
{% endfor %}
    CAST({{ "sum(counts.baskets)" if total is none else "max(roots.baskets)" if roots else total }} AS BIGINT) AS baskets
FROM {{ counts }} AS counts
{% if roots and total is not none %}
JOIN {{ roots }} AS roots ON roots.id = counts.id
{% endif %}
GROUP BY counts.id
