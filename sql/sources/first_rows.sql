-- One row for each of the first rows.
SELECT * FROM {{ relation }} LIMIT {{ rows }}
