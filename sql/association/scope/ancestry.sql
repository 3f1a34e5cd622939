-- One row per item or group, and group above it. A group is labelled column=value.
{% macro label(i) -%}
{{ fn.exact_text("code") if i == 0 else fn.exact_text("%s || %s" % (prefixes[i - 1], fn.exact_text(columns[i - 1]))) }}
{%- endmacro %}
{% for upper in range(1, columns | length + 1) %}
{% for lower in range(upper) %}
{% if upper > 1 %}
UNION
{% endif %}
SELECT DISTINCT {{ label(lower) }} AS item, {{ label(upper) }} AS ancestor
FROM {{ tree }} AS tree
WHERE {{ fn.has_text(fn.exact_text(columns[upper - 1])) }}
{% endfor %}
{% endfor %}
