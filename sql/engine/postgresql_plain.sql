-- One row per row of a query, with arrays as JSON and padded text without its padding.
SELECT
{% for column in columns %}
    {% if column.kind == Kind.LIST %}
    to_json({{ column }}){{ "," if not loop.last }}
    {% else %}
    {{ fn.as_text(column) if column.kind == Kind.TEXT else column }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM (
{{ select }}
) AS query
