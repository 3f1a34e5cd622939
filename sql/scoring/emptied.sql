-- One row per row of the source, with each empty column in the type that the model expects.
SELECT
{% for name, type in columns %}
    {% if type %}CAST(NULL AS {{ type }}) AS {% endif %}{{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS source
