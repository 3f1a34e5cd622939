-- One row: the earliest time from which on there is at most a given share of the rows.
SELECT min(moment)
FROM (
    SELECT moment, sum(count(*)) OVER (ORDER BY moment DESC) AS later, sum(count(*)) OVER () AS total
    FROM {{ events }} AS events
    WHERE moment IS NOT NULL AND item IS NOT NULL
    GROUP BY moment
) AS moments
WHERE later <= total * {{ share }}
