-- One row for each of the largest baskets above a size.
SELECT count(*) AS size, {{ key }}
FROM {{ lines }}
GROUP BY {{ key }}
HAVING count(*) > {{ size }}
ORDER BY 1 DESC, {{ key }}
LIMIT {{ rows }}
