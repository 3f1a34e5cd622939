-- No rows, with the columns of the lines.
SELECT * FROM {{ lines }} AS lines WHERE FALSE
