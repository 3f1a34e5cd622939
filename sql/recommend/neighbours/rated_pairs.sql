-- One row per pair of items that enough users rated, if they agreed on the whole.
SELECT b.i AS parent, a.i AS item, sum(a.weight * b.weight) AS baskets
FROM {{ history }} AS a
JOIN {{ dealt }} AS b ON b.u = a.u AND a.i < b.i
{% if parts > 1 %}
WHERE b.i % {{ parts }} = {{ part }}
{% endif %}
GROUP BY a.i, b.i
HAVING count(*) >= {{ min_count }} AND sum(a.weight * b.weight) > 0
