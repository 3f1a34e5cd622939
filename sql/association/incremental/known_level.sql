-- One row per tracked itemset of {{ size }} items.
SELECT
    id,
    parent,
{% for place in range(1, size + 1) %}
    CAST({{ fn.element_at("items", place) }} AS {{ fn.item_type }}) AS item_{{ place }},
{% endfor %}
    CAST({{ fn.element_at("items", size) }} AS {{ fn.item_type }}) AS item,
    FALSE AS is_new
FROM {{ itemsets }}
WHERE size = {{ size }}
