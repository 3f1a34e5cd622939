-- One row per reported itemset of this size, with a column for each item.
SELECT {% for place in range(1, size + 1) %}{{ fn.element_at("items", place) }} AS item_{{ place }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ reported }}
WHERE {{ fn.length("items") }} = {{ size }}
