{# Whether the blocks `holder` and `base` share a bit. #}
{% macro overlaps(words) -%}
({{ words | each("(holder.%s & base.%s)") | join("\n    | ") }}) <> 0
{%- endmacro %}
