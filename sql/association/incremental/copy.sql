-- One row per line, copied out of a large source so that it is scanned once.
SELECT * FROM {{ lines }} AS lines
