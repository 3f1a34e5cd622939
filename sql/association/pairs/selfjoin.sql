-- One row per pair of items that share enough baskets.
SELECT j.item AS parent, i.item AS item, count(*) AS baskets
FROM {{ lines }} AS i
JOIN {{ lines }} AS j ON {% for column in key %}i.{{ column }} = j.{{ column }} AND {% endfor %}i.item < j.item
GROUP BY i.item, j.item
HAVING count(*) >= {{ min_count }}
