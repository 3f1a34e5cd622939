-- One row per block of a bitmap that has a bit set, with a column for each word.
SELECT
    bitmap,
    block * {{ parts }} + {{ part }} AS block,
{% for column in words %}
    bit_or(CASE WHEN slot = {{ loop.index0 }} THEN word ELSE 0 END) AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM (
    SELECT
        bitmap,
        {{ fn.quotient("word_number", fn.words_per_block) }} AS block,
        word_number % {{ fn.words_per_block }} AS slot,
        word
    FROM {{ bitmap_words }} AS bitmap_words
) AS placed
GROUP BY bitmap, block
