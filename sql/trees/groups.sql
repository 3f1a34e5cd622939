-- One row per group, up to a limit.
SELECT DISTINCT g
FROM {{ rows }} AS examples
LIMIT {{ most }}
