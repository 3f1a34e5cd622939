-- One row per tracked itemset that is frequent now.
SELECT itemset.*, totals.baskets
FROM {{ level }} AS itemset
JOIN (
    SELECT id, CAST(sum(baskets) AS BIGINT) AS baskets FROM {{ totals }} GROUP BY id HAVING sum(baskets) >= {{ min_count }}
) AS totals ON totals.id = itemset.id
