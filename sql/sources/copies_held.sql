-- One row: how often a table holds each of these rows.
SELECT
{% for probe in probes %}
    count(CASE WHEN {% for column, value in probe %}{{ fn.as_text(column) if column.kind == Kind.TEXT else column }} {{ "= %s" % value if value else "IS NULL" }}{{ " AND " if not loop.last }}{% endfor %} THEN 1 END){{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
