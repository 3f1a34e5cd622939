-- One row per row of a result, in its order, for a database without arrays.
SELECT
{% for column in columns %}
    {{ "CAST(to_json(%s) AS VARCHAR)" % column if column.kind == Kind.LIST else column }}{{ "," if not loop.last }}
{% endfor %}
FROM (SELECT * FROM {{ table }} {% if order %}ORDER BY {{ order }}{% endif %})
