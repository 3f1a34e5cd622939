-- One row per item of a rule.
{% for side, item in items %}
{{ "UNION ALL " if not loop.first }}SELECT 1 AS rule_id, {{ side }} AS side, {{ fn.exact_text(item) }} AS item
{% endfor %}
