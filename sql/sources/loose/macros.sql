{# Reading a loosely typed column as a type. #}
{% import "sources/text/casts.sql" as casts %}

{% macro text(column) -%}
trim(CAST({{ column }} AS VARCHAR))
{%- endmacro %}

{# The column's value in a type; NULL if it is not written as that type's values are. #}
{% macro read_as(column, reading) -%}
CASE WHEN regexp_full_match({{ text(column) }}, {{ reading.pattern }})
    THEN {{ casts.iso_time(text(column)) if reading.is_time else "TRY_CAST(%s AS %s)" % (text(column), reading.type) }}
END
{%- endmacro %}
