-- One row per entry of a table that the model holds.
SELECT
{% for name, type in columns %}
    CAST({{ name }} AS {{ type }}) AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM (
    VALUES
{% for row in rows %}
    ({{ row }}){{ "," if not loop.last }}
{% endfor %}
) AS constants ({{ columns | map("first") | list }})
