-- One row: the items, the lines, and the lines that repeat another.
SELECT count(DISTINCT item), coalesce(sum(lines), 0), coalesce(sum(lines - 1), 0)
FROM (SELECT item, count(*) AS lines FROM {{ lines }} AS lines GROUP BY {{ key }}, item) AS merged
