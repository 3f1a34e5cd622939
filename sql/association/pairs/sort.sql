-- One row per pair of items that share enough baskets: sort the pairs, and measure each run.
SELECT parent, item, baskets
FROM (
    SELECT parent, item, place - coalesce(lag(place) OVER (PARTITION BY parent ORDER BY item), 0) AS baskets
    FROM (
        SELECT parent, item, row_number() OVER sorted AS place, lead(item) OVER sorted AS next_item
        FROM {{ occurrences }} AS occurrences
        WINDOW sorted AS (PARTITION BY parent ORDER BY item)
    ) AS sorted_pairs
    WHERE next_item IS DISTINCT FROM item
) AS runs
WHERE baskets >= {{ min_count }}
