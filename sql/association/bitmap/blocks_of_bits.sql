-- One row per block of a bitmap that has a bit set, as one bit string.
SELECT
    bitmap,
    word_number / {{ fn.words_per_block }} * {{ parts }} + {{ part }} AS block,
    bit_or(
        CAST(CAST(word AS BIT(64)) AS BIT({{ 64 * fn.words_per_block }}))
        >> CAST(word_number % {{ fn.words_per_block }} * 64 AS INTEGER)
    ) AS {{ words[0] }}
FROM {{ bitmap_words }} AS bitmap_words
GROUP BY 1, 2
