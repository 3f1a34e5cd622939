-- One row per pair of items that share enough baskets. Each pair has one cell of a square array.
SELECT
    CAST({{ fn.quotient("cell", width) }} AS {{ fn.item_type }}) AS parent,
    CAST(cell % {{ width }} AS {{ fn.item_type }}) AS item,
    baskets
FROM (
    SELECT {{ fn.cell("row_start + partner", cells) if cells else "row_start + partner" }} AS cell, count(*) AS baskets
    FROM (
        SELECT {{ "item" if cells else "CAST(item AS BIGINT)" }} * {{ width }} AS row_start, {{ fn.unnest("partners") }} AS partner
        FROM {{ tails }} AS tails
    ) AS occurrences
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
) AS counters
