-- One row per pair of items that enough users rated, if they agreed on the whole.
{% set agreement = "sum(%s)" % fn.as_float("a.weight * b.weight") %}
SELECT b.i AS parent, a.i AS item, {{ agreement }} AS baskets
FROM {{ history }} AS a
JOIN {{ dealt }} AS b ON b.u = a.u AND a.i < b.i
{% if parts > 1 %}
WHERE b.i % {{ parts }} = {{ part }}
{% endif %}
GROUP BY a.i, b.i
HAVING count(*) >= {{ min_count }} AND {{ agreement }} > 0
