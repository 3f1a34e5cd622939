-- One row: how many rows the source has, and how many baskets.
SELECT
    (SELECT count(*) FROM {{ raw }} AS raw) AS row_count,
    (SELECT count(*) FROM (SELECT DISTINCT {{ key }} FROM {{ baskets }} AS baskets) AS baskets) AS baskets
