-- One row per number of common items that a basket has: how many such baskets there are, and their distinct lines.
SELECT {{ fn.length("items") }} AS common_items, count(*) AS baskets, sum(size) AS lines
FROM {{ baskets }}
GROUP BY 1
