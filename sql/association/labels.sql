-- One row per frequent item, with its label{{ " and two digests of it, which ids are made from" if with_digests }}.
SELECT
    items.id,
{% if with_digests %}
    {{ fn.digest(fn.as_text("items.item"), 1) }} AS left_digest,
    {{ fn.digest(fn.as_text("items.item"), 15) }} AS right_digest,
{% endif %}
{% if names %}
    coalesce(names.name, {{ fn.exact_text("items.item") }}) AS name,
{% endif %}
    items.item
FROM {{ items }} AS items
{% if names %}
LEFT JOIN {{ names }} AS names ON names.code = {{ fn.exact_text("items.item") }}
{% endif %}
WHERE items.id IN (SELECT item FROM {{ level_1 }})
