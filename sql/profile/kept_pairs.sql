-- One row: the pairs of items that meet each threshold.
SELECT {% for count in counts %}count(CASE WHEN baskets >= {{ count }} THEN 1 END){{ ", " if not loop.last }}{% endfor %}

FROM (
    SELECT count(*) AS baskets
    FROM {{ lines }} AS i
    JOIN {{ lines }} AS j ON {% for column in key %}j.{{ column }} = i.{{ column }} AND {% endfor %}i.id < j.id
    WHERE i.met >= {{ met }} AND j.met >= {{ met }}
    GROUP BY i.id, j.id
) AS pairs
