-- One row per frequent item of a basket, with the basket's customer and the value of the item's lines.
SELECT
    {{ key | each("lines.%s") }},
{% if customer %}
    min(CASE WHEN {{ fn.is_present(customer, customer.kind) }} THEN {{ fn.exact_text(customer) if customer.kind != Kind.INTEGER else customer }} END) AS customer,
{% endif %}
{% if value %}
    coalesce(sum(CASE WHEN {{ fn.is_present(value, value.kind) }} THEN {{ fn.as_float(value) }} END), 0) AS revenue,
{% endif %}
    items.id AS item
FROM {{ lines }} AS lines
JOIN {{ items }} AS items ON items.item = lines.item{{ " AND items.root = lines.root" if roots }}
WHERE items.id IN (SELECT item FROM {{ needed }} AS needed UNION SELECT item_1 FROM {{ needed }} AS needed)
GROUP BY {{ key | each("lines.%s") }}, items.id
