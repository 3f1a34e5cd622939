{#- What a column is cut on. Times go by the day, and floats are widened, so that each equals its fetched edge. #}
{% macro value(column) -%}
{% if column.kind.is_time %}CAST({{ column }} AS DATE){% elif column.kind == Kind.FLOAT %}{{ fn.as_float(column) }}{% else %}{{ column }}{% endif %}
{%- endmacro %}
