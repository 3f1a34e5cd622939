-- One row: the count, sum and sum of squares of each coordinate, which is centred already.
SELECT
{% for x in coordinates %}
    count({{ x }}), sum({{ x }}), sum({{ x }} * {{ x }}){{ "," if not loop.last }}
{% endfor %}
FROM {{ points }} AS points
