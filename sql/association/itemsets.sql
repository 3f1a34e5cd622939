-- One row per {{ "item of a " if long }}frequent itemset.
SELECT
{% if long %}
    's' || lpad({{ fn.hex("left_digest") }}, 16, '0') AS itemset_id,
    {{ fn.unnest("items") }} AS item,
{% else %}
    items,
{% endif %}
    size,
    baskets AS count,
    {{ fn.ratio("baskets", total) }} AS support
FROM {{ labelled }} AS labelled
