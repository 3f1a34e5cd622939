-- One row per point, with the place of the nearest centre and the squared distance to it: for more centres
-- or dimensions than a query has room to spell out.
SELECT
{% for column in kept %}
    {{ column }},
{% endfor %}
    {{ fn.place_of("distances", "distance") }} AS place,
    distance
FROM (
    SELECT *, {{ fn.least_element("distances") }} AS distance
    FROM (
        SELECT *, {{ fn.squared_distances("vector", centres) }} AS distances
        FROM (SELECT *, {{ point }} AS vector FROM {{ points }} AS points {{ fn.computed_once() }}) AS points {{ fn.computed_once() }}
    ) AS distances {{ fn.computed_once() }}
) AS distances
