-- One row per row of the source, with NULL for each value that stands for a missing one.
SELECT
{% for column in columns %}
    {% set is_text = column.kind == Kind.TEXT or fn.has_loose_types %}
    {% set tests = ["trim(%s) NOT IN (%s)" % (fn.as_text(column), marks | join(", "))] if is_text else [] %}
    {% if column.kind.is_number and numbers %}
        {% set tests = tests + ["%s NOT IN (%s)" % (column, numbers | join(", "))] %}
    {% elif column.kind.is_time and days %}
        {% set tests = tests + ["substr(%s, 1, 10) NOT IN (%s)" % (fn.as_text(column), days | join(", "))] %}
    {% endif %}
    {{ "CASE WHEN %s THEN %s END AS " % (tests | join(" AND "), column) if tests }}{{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ relation }}
