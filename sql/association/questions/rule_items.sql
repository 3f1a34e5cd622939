-- One row per item of a saved rule.
SELECT DISTINCT rule_id, side, {{ fn.exact_text("item") }} AS item
{% if is_long %}
FROM {{ rules }}
{% else %}
FROM (
    SELECT rule_id, 'antecedent' AS side, {{ fn.unnest("antecedent") }} AS item FROM {{ rules }}
    UNION ALL
    SELECT rule_id, 'consequent' AS side, {{ fn.unnest("consequent") }} AS item FROM {{ rules }}
) AS items
{% endif %}
