-- One row per frequent itemset.
SELECT
{% if roots %}
    roots.segment AS {{ segment }},
{% endif %}
{% if with_id %}
    's' || lpad({{ fn.hex("left_digest") }}, 16, '0') AS itemset_id,
{% endif %}
    items,{{ " names," if names }}
    size,
    labelled.baskets AS count,
    {{ fn.ratio("labelled.baskets", "roots.baskets" if roots else total) }} AS support
FROM {{ labelled }} AS labelled
{% if roots %}
JOIN {{ roots }} AS roots ON roots.id = labelled.root
{% endif %}
