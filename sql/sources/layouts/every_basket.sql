-- One row per row of the source that is part of a basket, even if it holds no item.
SELECT {% for column in key %}{{ fn.as_key(column, column.kind) }} AS {{ column }}{{ ", " if not loop.last }}{% endfor %}{% for column in carried %}, {{ column }}{% endfor %}

FROM {{ raw }} AS raw
{% for column in key + needed %}
{{ "WHERE" if loop.first else "  AND" }} {{ fn.is_present(column, column.kind) }}
{% endfor %}
