-- One row per row of the source, with its cluster.
{% set cluster = fn.element_at(fn.vector(numbers), "place") %}
{% if source %}
SELECT source.*, assigned.cluster
FROM {{ source }} AS source, LATERAL (
    SELECT {{ cluster }} AS cluster
    FROM {{ placed }} AS placed
) AS assigned
{% else %}
SELECT
{% for alias, name in kept %}
    {{ alias }} AS {{ name }},
{% endfor %}
    {{ cluster }} AS cluster
FROM {{ placed }} AS placed
{% endif %}
