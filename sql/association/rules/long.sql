-- One row per item of a rule, with the side that it is on.
{% for side in ["antecedent", "consequent"] %}
{{ "UNION ALL " if not loop.first }}SELECT rule_id, '{{ side }}' AS side, {{ fn.unnest(side) }} AS item, {{ measures }}
FROM {{ rules }} AS rules
{% endfor %}
