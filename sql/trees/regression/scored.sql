-- One row per row of the source, with what the formula gives.
SELECT
{% for column in kept %}
    {{ column }},
{% endfor %}
    {{ formula }} AS prediction
FROM {{ rows }} AS source
