-- One row per row of a text file, with each column in its type.
{% import "sources/text/casts.sql" as spelled %}
{% set types = {Kind.INTEGER: "BIGINT", Kind.FLOAT: "DOUBLE", Kind.BOOLEAN: "BOOLEAN", Kind.DATE: "DATE", Kind.TIMESTAMP: "TIMESTAMP"} %}
{% macro fits(value, kind) -%}
{% if kind == Kind.INTEGER %}CAST(TRY_CAST({{ value }} AS BIGINT) AS VARCHAR) = {{ value }}
{%- elif kind == Kind.FLOAT %}{{ value }} < ':' AND NOT contains({{ value }}, '_') AND {{ value }} <> '-nan'
    AND ({{ value }} >= '1' OR NOT ({% for sign in ("", "-", "+") %}{{ value }} BETWEEN '{{ sign }}00' AND '{{ sign }}0:'{{ " OR " if not loop.last }}{% endfor %}))
    AND (strlen({{ value }}) < 16 OR strpos({{ value }}, '.') BETWEEN 1 AND 16)
{%- elif kind == Kind.BOOLEAN %}lower({{ value }}) IN ('true', 'false')
{%- else %}strlen({{ value }}) = {{ 10 if kind == Kind.DATE else 19 }} AND {{ value }} BETWEEN '0' AND ':'
{%- endif %}
{%- endmacro %}
{% macro cast(value, kind, form, is_guess) -%}
{% if form == Form.TEXT %}{{ value }}
{%- elif form == Form.WHOLE %}CASE WHEN suffix({{ value }}, '.0') THEN regexp_replace({{ value }}, '^(-?\d+)\.0$', '\1') ELSE {{ value }} END
{%- elif form == Form.EMPTY %}NULL
{%- elif form == Form.LIST %}CASE WHEN json_valid({{ value }}) THEN list_transform(json_extract_string({{ value }}, '$[*]'), lambda x: trim({{ spelled.as_seen("x") }})) ELSE CAST({{ value }} AS VARCHAR[]) END
{%- elif is_guess %}coalesce(CASE WHEN {{ fits(value, kind) }} THEN TRY_CAST({{ value }} AS {{ types[kind] }}) END, CASE WHEN {{ value }} IS NOT NULL THEN error('sqlmine: misfit') END)
{%- elif form == Form.PLAIN and kind == Kind.FLOAT %}nullif(TRY_CAST({{ value }} AS DOUBLE), 'NaN')
{%- elif form == Form.PLAIN %}TRY_CAST({{ value }} AS {{ types[kind] }})
{%- elif form == Form.POINT %}nullif(TRY_CAST(regexp_replace({{ value }}, '[,\pZ''’]', '', 'g') AS {{ types[kind] }}), {{ "'NaN'" if kind == Kind.FLOAT else "NULL" }})
{%- elif form == Form.COMMA %}nullif(TRY_CAST(replace(regexp_replace({{ value }}, '[.\pZ''’]', '', 'g'), ',', '.') AS {{ types[kind] }}), {{ "'NaN'" if kind == Kind.FLOAT else "NULL" }})
{%- elif form == Form.DAY_FIRST %}CAST({{ spelled.any_date(value, "d", "m") }} AS {{ types[kind] }})
{%- else %}CAST({{ spelled.any_date(value, "m", "d") }} AS {{ types[kind] }})
{%- endif %}
{%- endmacro %}
SELECT
{% for column in casts %}
    {% set value = "cleaned." ~ column.source %}
    {{ cast(spelled.without_unit(value) if column.unit else value, column.kind, column.form, column.is_guess) }}{{ " / 100" if column.unit and "%" in column.unit.text }} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ cleaned }} AS cleaned
