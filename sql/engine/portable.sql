-- One row per row of a table, in types that other databases have.
SELECT
{% for column, type in columns %}
    {% if type.text == "JSON" %}
    CAST(to_json({{ column }}) AS VARCHAR) AS {{ column }}{{ "," if not loop.last }}
    {% elif type.text == "UTC" %}
    timezone('UTC', {{ column }}) AS {{ column }}{{ "," if not loop.last }}
    {% else %}
    CAST({{ column }} AS {{ type }}) AS {{ column }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM (SELECT * FROM {{ table }} {% if order %}ORDER BY {{ order }}{% endif %})
