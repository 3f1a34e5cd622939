-- One row per row of the source, with NULL for each value that stands for a missing one.
SELECT
{% for column in columns %}
    {% if column.kind == Kind.TEXT %}
    CASE WHEN trim({{ fn.as_text(column) }}) NOT IN ({{ marks }}) THEN {{ column }} END AS {{ column }}{{ "," if not loop.last }}
    {% elif column.kind.is_number and numbers %}
    CASE WHEN {{ column }} NOT IN ({{ numbers }}) THEN {{ column }} END AS {{ column }}{{ "," if not loop.last }}
    {% elif column.kind.is_time and days %}
    CASE WHEN substr({{ fn.as_text(column) }}, 1, 10) NOT IN ({{ days }}) THEN {{ column }} END AS {{ column }}{{ "," if not loop.last }}
    {% else %}
    {{ column }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM {{ relation }}
