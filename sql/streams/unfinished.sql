-- One row per item of the batch's last basket, or enough of them to show that it is past the limit.
SELECT {{ key | each("lines.%s") }}, item, 0 AS place, baskets.moment
FROM {{ lines }} AS lines
JOIN {{ baskets }} AS baskets USING ({{ key }})
WHERE baskets.last_place >= {{ edge }}
LIMIT {{ most + 2 }}
