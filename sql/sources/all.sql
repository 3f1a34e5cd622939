-- One row per row of the relation.
SELECT * FROM {{ relation }} AS source
