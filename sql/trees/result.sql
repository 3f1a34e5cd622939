-- One row per part of the model.
SELECT *
FROM {{ rows }} AS parts
