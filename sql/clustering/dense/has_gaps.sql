-- One row: for each coordinate, whether any point lacks it.
SELECT
{% for x in coordinates %}
    count({{ x }}) < count(*){{ "," if not loop.last }}
{% endfor %}
FROM {{ points }} AS points
