-- One row: how many different rows were drawn.
SELECT count(DISTINCT content) AS different
FROM {{ drawn }}
