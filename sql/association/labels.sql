-- One row per frequent item, with its label{{ " and two digests of it, which ids are made from" if with_digests }}.
SELECT
    items.id,
{% if with_digests %}
    {{ fn.digest(fn.label("items.item", item_kind), 1) }} AS left_digest,
    {{ fn.digest(fn.label("items.item", item_kind), 15) }} AS right_digest,
{% endif %}
{% if names %}
    coalesce(names.name, {{ fn.label("items.item", item_kind) }}) AS name,
{% endif %}
    items.item
FROM {{ items }} AS items
{% if names %}
LEFT JOIN {{ names }} AS names ON names.code = {{ fn.label("items.item", item_kind) }}
{% endif %}
WHERE items.id IN (SELECT item FROM {{ level_1 }})
