-- One row per row of the source.
SELECT * FROM {{ relation }} AS source
