-- One row per row of a result, in its order.
SELECT
{% for column in columns %}
    {% if lists_as_json and column.kind == Kind.LIST %}
    CAST(to_json(result.{{ column }}) AS VARCHAR) AS {{ column }}{{ "," if not loop.last }}
    {% else %}
    result.{{ column }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM (SELECT * FROM {{ table }} {% if order %}ORDER BY {{ order }}{% endif %}) AS result
