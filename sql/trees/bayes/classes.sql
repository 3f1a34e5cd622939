-- One row per class: its weight, and the weight, sum and sum of squares of each centred number.
SELECT
    y, {{ fn.as_float("sum(%s)" % w) }} AS weight
{% for x in numbers %}
    , coalesce({{ fn.as_float("sum(CASE WHEN x%d IS NOT NULL THEN %s END)" % (loop.index0, w)) }}, 0)
    , coalesce(sum({{ w }} * x{{ loop.index0 }}), 0), coalesce(sum({{ w }} * x{{ loop.index0 }} * x{{ loop.index0 }}), 0)
{% endfor %}
FROM (
    SELECT *{% for value, centre in numbers %}, {{ value }} - {{ centre }} AS x{{ loop.index0 }}{% endfor %}

    FROM {{ rows }} AS examples
) AS examples
GROUP BY y
