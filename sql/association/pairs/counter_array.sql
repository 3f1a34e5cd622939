-- One row per pair of items that share enough baskets. The keys show their bounds, so the engine counts in an array.
SELECT parent, {{ fn.cell("partner", width) }} AS item, count(*) AS baskets
FROM (
    SELECT {{ fn.cell("item", width) }} AS parent, {{ fn.unnest("partners") }} AS partner
    FROM {{ tails }} AS tails
) AS occurrences
GROUP BY 1, 2
HAVING count(*) >= {{ min_count }}
