-- One row per candidate of {{ size + 1 }} items that any basket holds, with how many do.
SELECT candidate.parent, candidate.item, count(*) AS baskets
FROM {{ holders }} AS holder
JOIN {{ candidates }} AS candidate ON candidate.parent = holder.id
JOIN {{ base }} AS line ON {% for column in key %}line.{{ column }} = holder.{{ column }} AND {% endfor %}line.item = candidate.item
GROUP BY candidate.parent, candidate.item
