-- One row per item that has a heavy bucket. An item's partners are hashed into {{ slots }} buckets,
-- and a pair can only be frequent if its bucket is.
SELECT CAST({{ fn.quotient("bucket", slots) }} AS {{ fn.item_type }}) AS item, {{ fn.slot_mask("bucket %% %s" % slots) }} AS heavy
FROM (
    SELECT first_bucket + partner % {{ slots }} AS bucket
    FROM (
        SELECT
            {{ fn.cell("item", width) if cells else "CAST(item AS BIGINT)" }} * {{ slots }} AS first_bucket,
            {{ fn.unnest("partners") }} AS partner
        FROM {{ tails }} AS tails
    ) AS occurrences
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
) AS buckets
GROUP BY 1
