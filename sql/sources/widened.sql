-- One row per stored row and per new row, with some columns in a type that holds both.
{% for rows, casts in sides %}
{% if not loop.first %}
UNION ALL BY NAME
{% endif %}
SELECT * REPLACE (
{% for column, type in casts %}
    {{ "CAST(%s AS %s)" % (column, type) if type else fn.label(column, column.kind) }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
)
FROM {{ rows }}
{% endfor %}
