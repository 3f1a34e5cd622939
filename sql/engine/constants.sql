-- One row per row that is written here.
SELECT
{% for name, type in columns %}
    CAST({{ name }} AS {{ type }}) AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM (
    VALUES
{% for row in rows or [["NULL"] * columns | length] %}
    ({{ row }}){{ "," if not loop.last }}
{% endfor %}
) AS constants ({{ columns | map("first") | list }})
{% if not rows %}
WHERE FALSE
{% endif %}
