-- One row per item of a batch, numbered in the items' own order.
SELECT item, CAST(row_number() OVER (ORDER BY item) AS INTEGER) AS number
FROM (SELECT DISTINCT item_1 AS item FROM {{ level }}) AS items
