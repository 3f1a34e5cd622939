-- One row per example in the first nodes of a level.
SELECT *
FROM {{ rows }} AS examples
WHERE node < {{ nodes }}
