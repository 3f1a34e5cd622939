-- One row per item of a saved rule.
SELECT DISTINCT rule_id, side, {{ fn.label_beside("item", kind, item_kind) }} AS item
{% if is_long %}
FROM {{ rules }}
{% else %}
FROM (
{% for side in ["antecedent", "consequent"] %}
    {{ "UNION ALL " if not loop.first }}SELECT rule_id, '{{ side }}' AS side, {{ fn.unnest(fn.json_items(side) if is_json else side) }} AS item FROM {{ rules }}
{% endfor %}
) AS items
{% endif %}
