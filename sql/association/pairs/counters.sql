-- One row per pair of items that share enough baskets. Each pair has one cell of a square array.
SELECT parent, {{ fn.cell("partner", width) if is_array else "partner" }} AS item, count(*) AS baskets
FROM (
    SELECT {{ fn.cell("item", width) if is_array else "item" }} AS parent, {{ fn.unnest("partners") }} AS partner
    FROM {{ tails }} AS tails
) AS occurrences
GROUP BY 1, 2
HAVING count(*) >= {{ min_count }}
