-- One row per value of each category, up to a limit, with its weight and the weighted sum of each number.
{% for c in categories %}
SELECT {{ c }} AS feature, c{{ c }} AS category, sum(weight) AS weight, {{ numbers | each("sum(x%s)") }}
FROM {{ cells }}
GROUP BY c{{ c }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
LIMIT {{ most }}
