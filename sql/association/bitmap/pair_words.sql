-- One row per 64-bit word of a pair's bitmap. The baskets are numbered afresh under each
-- pair's rarer item, so that a bitmap is only as long as that item is frequent. The largest
-- baskets come first, so that long itemsets leave the later blocks empty.
SELECT needed.bitmap, word_number, bit_or(bit) AS word
FROM (
    SELECT
        CAST(item AS BIGINT) * {{ width }} AS first_bitmap,
        place >> 6 AS word_number,
        {{ fn.bit("place") }} AS bit,
        {{ fn.unnest("partners") }} AS partner
    FROM (
        SELECT
            item,
            partners,
            {{ "stratum * %s + " % stratum_span if stratum_span }}row_number() OVER (
                PARTITION BY item{{ ", stratum" if stratum_span }} ORDER BY {{ fn.length("partners") }} DESC
            ) - 1 AS place
        FROM {{ tails }} AS tails
    ) AS numbered
) AS bits
JOIN (SELECT CAST(item_1 AS BIGINT) * {{ width }} + item AS bitmap FROM {{ pairs }}) AS needed
  ON needed.bitmap = bits.first_bitmap + bits.partner
GROUP BY needed.bitmap, word_number
