-- One row per two values of different categories that occur together, with their weight.
{% for a, b in pairs %}
SELECT {{ a }} AS first_feature, c{{ a }} AS first_value, {{ b }} AS second_feature, c{{ b }} AS second_value, sum(weight) AS weight
FROM {{ cells }}
GROUP BY c{{ a }}, c{{ b }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
