-- One row per combination of categories, with its weight and the weighted sum of each number.
SELECT
    {{ categories | each("c%s") }},
    {{ fn.as_float("sum(w)") }} AS weight
{% for n in numbers %}
    , sum(w * x{{ n }}) AS x{{ n }}
{% endfor %}
FROM {{ centred }} AS centred
GROUP BY {{ categories | each("c%s") }}
