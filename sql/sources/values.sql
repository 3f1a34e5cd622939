-- One row per row, for Python to look at. Times are text, as Python has no infinite ones.
SELECT
{% for column in columns %}
    {{ fn.as_text(column) if column.kind.is_time or as_text else column }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ relation }}
