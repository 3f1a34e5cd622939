-- One row per row of the source that is wanted.
SELECT
{% for name, value in columns %}
    {{ value }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ relation }}
{% if where %}
WHERE (
    {{ where }}
)
{% endif %}
