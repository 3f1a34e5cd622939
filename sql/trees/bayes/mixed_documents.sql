-- At most one row: a document whose lines disagree.
SELECT {{ document }}
FROM {{ documents }}
GROUP BY {{ document }}
HAVING count(*) > 1
ORDER BY 1
LIMIT 1
