-- One row per row of a text file, with numbers as numbers, and the wanted columns also as typed.
SELECT *
{% if numbers %}
    REPLACE ({% for column in numbers %}CAST({{ column }} AS DOUBLE) AS {{ column }}{{ ", " if not loop.last }}{% endfor %})
{% endif %}
{% for name, value in kept %}
    , {{ value }} AS {{ name }}
{% endfor %}
FROM {{ relation }}
