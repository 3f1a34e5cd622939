-- One row: each number's mean, or NULL if it has no values.
SELECT
{% for value in values %}
    avg({{ value }}){{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS examples
