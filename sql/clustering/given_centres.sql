-- One row per centre to start from. More than this many are refused.
SELECT *
FROM {{ rows }} AS centres
LIMIT 1001
