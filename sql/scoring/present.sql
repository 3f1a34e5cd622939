-- One row: how many values each column has.
SELECT
{% for column in columns %}
    count(CASE WHEN {{ fn.is_present(column, column.kind) }} THEN 1 END){{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS source
