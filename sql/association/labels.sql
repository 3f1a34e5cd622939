-- One row per frequent item, with its label{{ " and two digests of it, which ids are made from" if with_digests }}.
SELECT
    id,
{% if with_digests %}
    {{ fn.digest(fn.as_text("item"), 1) }} AS left_digest,
    {{ fn.digest(fn.as_text("item"), 15) }} AS right_digest,
{% endif %}
    item
FROM {{ items }}
WHERE id IN (SELECT item FROM {{ level_1 }})
