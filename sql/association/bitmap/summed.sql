-- One row per candidate, with its baskets in all the parts that were counted separately.
SELECT parent, item, {{ "stratum, " if stratified }}sum(baskets) AS baskets
FROM (
{% for part in parts %}
    {{ "UNION ALL " if not loop.first }}SELECT * FROM {{ part }} AS counts
{% endfor %}
) AS parts
GROUP BY parent, item{{ ", stratum" if stratified }}
