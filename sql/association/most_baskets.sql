-- One row: the most baskets that any one item is in.
SELECT max(baskets) FROM (SELECT count(*) AS baskets FROM {{ lines }} AS lines GROUP BY item) AS items
