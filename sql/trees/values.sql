-- One row per row that is written here.
SELECT {% for name, type in columns %}CAST({{ name }} AS {{ type }}) AS {{ name }}{{ ", " if not loop.last }}{% endfor %}

FROM (VALUES
{% for row in rows %}
    ({{ row }}){{ "," if not loop.last }}
{% endfor %}
) AS written ({{ columns | map("first") | list }})
{% if is_empty %}
WHERE FALSE
{% endif %}
