-- One row per item that has a heavy bucket. An item's partners are hashed into {{ slots }} buckets,
-- and a pair can only be frequent if its bucket is.
SELECT item, {{ fn.slot_mask("slot") }} AS heavy
FROM (
    SELECT item, slot
    FROM (
        SELECT item, partner % {{ slots }} AS slot
        FROM (
            SELECT {{ fn.cell("item", width) }} AS item, {{ fn.unnest("partners") }} AS partner
            FROM {{ tails }} AS tails
        ) AS occurrences
    ) AS hashed
    GROUP BY item, slot
    HAVING count(*) >= {{ min_count }}
) AS buckets
GROUP BY item
