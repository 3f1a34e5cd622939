-- One row per item that is in enough baskets.
SELECT CAST(id AS BIGINT) AS id, CAST(0 AS BIGINT) AS parent, id AS item, id AS item_1, lines AS baskets{{ ", root, min_count" if roots }}
FROM {{ counts }} AS counts
WHERE lines >= {{ min_count }}{{ " AND lines >= min_count" if roots }}
