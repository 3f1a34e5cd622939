-- One row per cluster: its size, its error, and the sum and count of each coordinate.
SELECT
    place, count(*) AS size, sum(distance) AS sse, sum(sqrt(distance)) AS reach, max(distance) AS farthest,
    {{ coordinates | each("sum(%s)") }}
{% for x in gappy %}
    , count({{ x }})
{% endfor %}
FROM {{ placed }} AS placed
GROUP BY place
