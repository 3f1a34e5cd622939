-- One row per row of itemsets, with each item as its number, or each number as its item.
{% set old, new = ("item", "number") if to_numbers else ("number", "item") %}
SELECT {{ kept | each("itemsets.%s, ") | join }}{% for place in range(1, size + 1) %}n{{ place }}.{{ new }} AS item_{{ place }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ itemsets }} AS itemsets
{% for place in range(1, size + 1) %}
JOIN {{ numbers }} AS n{{ place }} ON n{{ place }}.{{ old }} = itemsets.item_{{ place }}
{% endfor %}
