-- One row per point, with the place of the nearest centre and the squared distance to it.
-- A missing value is left out of the distances, and a tie goes to the earlier centre.
{% set names = range(1, centres | length + 1) | each("to_%s") %}
SELECT
{% for column in kept %}
    {{ column }},
{% endfor %}
    CASE closest
{% for name in names %}
        WHEN {{ name }} THEN {{ loop.index }}
{% endfor %}
    END AS place,
    closest{{ " * closest" if not coordinates }} AS distance
FROM (
    SELECT *, least({{ names if names[1:] else names * 2 }}) AS closest
    FROM (
        SELECT
{% for column in kept %}
            {{ column }},
{% endfor %}
{% for vector, centre in centres %}
    {% if point %}
            {{ ([fn.vector_distance("vector", vector)] * (2 if coordinates else 1)) | join(" * ") }}
    {%- endif %}
    {% for x in coordinates %}
        {% set term = "(%s - %s) * (%s - %s)" % (x, centre[loop.index0], x, centre[loop.index0]) %}
        {% set follows = point or not loop.first %}
{{ "\n" if follows }}            {{ "+ " if follows }}{{ "coalesce(%s, 0)" % term if gaps[loop.index0] else term }}
    {%- endfor %} AS {{ names[loop.index0] }}{{ "," if not loop.last }}
{% endfor %}
{% if point %}
        FROM (SELECT *, {{ point }} AS vector FROM {{ points }} AS points) AS points
{% else %}
        FROM {{ points }} AS points {{ fn.computed_once() }}
{% endif %}
    ) AS distances
) AS distances
