-- One row per item or group, and group above it. A group is labelled column=value.
{% macro label(i) -%}
{% set text = fn.label(columns[i], columns[i].kind) %}
{{ text if i == 0 else fn.exact_text("%s || %s" % (prefixes[i - 1], text)) }}
{%- endmacro %}
{% for upper in range(1, columns | length) %}
{% for lower in range(upper) %}
{% if upper > 1 %}
UNION
{% endif %}
SELECT DISTINCT {{ label(lower) }} AS item, {{ label(upper) }} AS ancestor
FROM {{ tree }} AS tree
WHERE {{ fn.is_present(columns[upper], columns[upper].kind) }}
{% endfor %}
{% endfor %}
