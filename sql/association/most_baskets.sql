-- One row: the most baskets that any one item is in.
SELECT max(lines) FROM {{ counts }} AS counts
