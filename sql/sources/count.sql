-- One row: how many rows there are.
SELECT count(*) AS row_count FROM {{ relation }}
