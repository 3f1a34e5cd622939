-- One row per line of one side.
SELECT * FROM {{ lines }} AS lines WHERE side = {{ side }}
