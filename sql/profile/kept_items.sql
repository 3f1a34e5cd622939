-- One row: for each threshold from the highest down, the items that meet it, and then the pairs of them in all baskets.
SELECT *
FROM (
    SELECT {% for met in levels %}count(CASE WHEN met >= {{ met }} THEN 1 END) AS items_{{ met }}{{ ", " if not loop.last }}{% endfor %}

    FROM {{ items }}
) AS items
CROSS JOIN (
    SELECT {% for met in levels %}coalesce(sum(size_{{ met }} * (size_{{ met }} - 1)), 0) / 2 AS visits_{{ met }}{{ ", " if not loop.last }}{% endfor %}

    FROM (
        SELECT {% for met in levels %}count(CASE WHEN met >= {{ met }} THEN 1 END) AS size_{{ met }}{{ ", " if not loop.last }}{% endfor %}

        FROM {{ lines }}
        GROUP BY {{ key }}
    ) AS baskets
) AS visits
