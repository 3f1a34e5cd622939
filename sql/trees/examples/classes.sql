-- One row per value of the target, up to a limit.
SELECT DISTINCT y
FROM (SELECT {{ y }} AS y, {{ w or 1 }} AS w FROM {{ rows }} AS source) AS examples
WHERE y IS NOT NULL AND w > 0
LIMIT {{ most }}
