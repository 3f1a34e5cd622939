-- One row: how many lines the source has, and how many baskets.
SELECT
    (SELECT count(*) FROM {{ raw }} AS raw) AS lines,
    (SELECT count(*) FROM (SELECT DISTINCT {{ key }} FROM {{ lines }} AS lines) AS baskets) AS baskets
