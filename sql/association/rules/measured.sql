-- One row per rule, with its items and its measures.
{% from "association/rules/measures.sql" import formulas with context %}
SELECT
{% if roots %}
    roots.segment AS {{ segment }},
{% endif %}
    'r' || lpad({{ fn.hex("antecedent.left_digest + consequent.right_digest") }}, 16, '0') AS rule_id,
    antecedent.items AS antecedent,
    consequent.items AS consequent,
{% if names %}
    antecedent.names AS antecedent_names,
    consequent.names AS consequent_names,
{% endif %}
{% for column in columns %}
    {{ formulas.get(column.text, "rule.%s" % column) }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rules }} AS rule
JOIN {{ antecedents }} AS antecedent ON antecedent.id = rule.antecedent
JOIN {{ consequents }} AS consequent ON consequent.id = rule.consequent
{% if roots %}
JOIN {{ roots }} AS roots ON roots.id = rule.root
{% endif %}
