-- One row per pair of items that share enough baskets.
SELECT parent, item, count(*) AS baskets
FROM {{ occurrences }} AS occurrences
GROUP BY parent, item
HAVING count(*) >= {{ min_count }}
