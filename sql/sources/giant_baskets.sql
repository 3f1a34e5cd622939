-- One row per basket with more different items than the limit.
SELECT {{ key }}
FROM {{ lines }} AS lines
GROUP BY {{ key }}
HAVING count(DISTINCT item) > {{ most }}
