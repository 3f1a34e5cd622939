-- One row per copied row, in the types that it had.
SELECT
{% for column, type in columns %}
    {% if column.kind == Kind.LIST %}
    CAST(from_json({{ column }}, '["VARCHAR"]') AS {{ type }}[]) AS {{ column }}{{ "," if not loop.last }}
    {% elif type.text.startswith("DECIMAL") %}
    CAST(nullif({{ column }}, 'NaN') AS {{ type }}) AS {{ column }}{{ "," if not loop.last }}
    {% else %}
    CAST({{ column }} AS {{ type }}) AS {{ column }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM (
{{ text }}
)
