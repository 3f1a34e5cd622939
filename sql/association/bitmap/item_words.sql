-- One row per 64-bit word of an item's bitmap over these baskets.
SELECT CAST(item AS BIGINT) AS bitmap, word_number, bit_or(bit) AS word
FROM (
    SELECT place >> 6 AS word_number, {{ fn.bit("place") }} AS bit, {{ fn.unnest("items") }} AS item
    FROM (
        {% if stratum_span %}
        SELECT items, stratum * {{ stratum_span }} + {{ fn.place_within("stratum") }} - 1 AS place
        {% else %}
        SELECT items, {{ fn.place_anyhow() }} AS place
        {% endif %}
        FROM {{ baskets }} AS baskets
    ) AS numbered
) AS bits
GROUP BY item, word_number
