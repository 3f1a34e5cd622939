-- One row: how many rows there are.
SELECT count(*) AS row_count
FROM {{ rows }} AS source
