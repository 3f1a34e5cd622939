-- One row per row of a text file, with each value free of padding, and NULL if it is blank or marked as missing.
{#- The cheap tests spare nearly every value the trim. #}
{% import "sources/text/casts.sql" as casts %}
{% macro trimmed(value) %}
{% if (endings or not is_ascii) and value not in unpadded %}
CASE WHEN {{ value }} < '!'{% for code in endings %} OR suffix({{ value }}, chr({{ code }})){% endfor %}{% if not is_ascii %} OR strlen({{ value }}) > length({{ value }}){% endif %} THEN nullif({{ casts.as_seen("trim(%s, concat(%s))" % (value, blank | each("chr(%s)") | join(", "))) }}, '') ELSE {{ value }} END
{%- else %}
{{ value }}
{%- endif %}
{% endmacro %}

SELECT {{ numbered }}{{ "," if numbered }}
{% for column in columns %}
    {% set value %}
{% if may_neutralise %}CASE WHEN starts_with({{ column }}, '''') THEN regexp_replace({{ column }}, '^''(''*(\s*[=+\-@]|[\t\r]))', '\1') ELSE {{ column }} END{% else %}{{ column }}{% endif %}
    {% endset %}
    {% if marks %}
    CASE WHEN {{ column }} NOT IN ({{ marks }}) THEN {{ value }} END AS {{ column }}{{ "," if not loop.last }}
    {% else %}
    {{ value }} AS {{ column }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM (
    SELECT {{ numbered }}{{ "," if numbered }}
{% for column in columns %}
        {{ trimmed(column) }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
    FROM {{ relation }}
)
