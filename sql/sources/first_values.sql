-- One row for each of the first rows. Times are text, as Python has no infinite ones.
SELECT
{% for column in columns %}
    {{ fn.as_text(column) if column.kind.is_time or as_text else column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ relation }}
LIMIT {{ rows }}
