-- One row per pair of common items.
SELECT CAST(rarer.id AS BIGINT) AS parent, other.id AS item, rarer.id AS item_1
FROM {{ items }} AS rarer
JOIN {{ items }} AS other ON other.id < rarer.id
WHERE rarer.id < {{ width }} AND other.id < {{ width }}
