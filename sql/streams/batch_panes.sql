-- One row per pane and size of itemset, with the counters that keep its error within what the floor has left.
{% from "streams/macros.sql" import same_pane %}
{% for level in levels %}
{% set floor = "totals.floor_count" if loop.index > 1 else "0" %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT
    totals.pane,
    totals.is_open,
    {{ loop.index }} AS size,
    totals.baskets,
    CAST({{ floor }} AS {{ count_type }}) AS slack,
    {% if is_exact %}
    CAST(0 AS BIGINT) AS capacity
    {% else %}
    CAST(ceil(
        coalesce(found.mass, 0) * {{ tolerance.denominator }}
        / (totals.baskets * {{ tolerance.numerator }} - {{ floor }} * {{ tolerance.denominator }})
    ) AS BIGINT) AS capacity
    {% endif %}
FROM {{ totals }} AS totals
LEFT JOIN (
    SELECT pane, is_open, sum(baskets) AS mass FROM {{ level }} AS level GROUP BY pane, is_open
) AS found ON {{ same_pane("found", "totals") }}
{% endfor %}
