-- One row per factor: how many examples there are, and the weighted sum of its product with each of the others.
SELECT
    place, count(*) AS row_count
{% for other in others %}
    , sum({{ "w * " if is_weighted }}factor * {{ other }})
{% endfor %}
FROM (
    SELECT
        w{{ others | each(", %s") | join }},
        {{ fn.unnest_numbered(factors, range(factors | length) | list, "factor", "place") }}
    FROM {{ centred }} AS centred
) AS factors
GROUP BY place
