-- One row per example that has every number: its weight, a 1, those numbers and the target, centred, and its categories.
SELECT *
FROM (
    SELECT
        {{ w }} AS w, {{ fn.as_float(1) }} AS one
{% for value, centre in numbers %}
        , {{ value }} - {{ centre }} AS x{{ loop.index0 }}
{% endfor %}
{% for value in categories %}
        , {{ value }} AS c{{ loop.index0 }}
{% endfor %}
    FROM {{ rows }} AS examples
    {{ fn.computed_once() }}
) AS centred
WHERE {{ range(numbers | length) | each("x%s IS NOT NULL") | join(" AND ") }}
