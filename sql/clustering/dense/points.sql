-- One row per row of the source, as a list of coordinates.
SELECT point
FROM {{ points }} AS points
