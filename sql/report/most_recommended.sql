-- One row for each of the items that most users are recommended.
SELECT item, count(*) AS users FROM {{ rows }} GROUP BY item ORDER BY users DESC, item LIMIT 15
