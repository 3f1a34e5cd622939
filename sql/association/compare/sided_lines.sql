-- One row per line of either side: 0 is before, 1 after.
SELECT {{ key }}, item, is_after AS side
FROM {{ lines }} AS lines
WHERE is_before + is_after = 1
