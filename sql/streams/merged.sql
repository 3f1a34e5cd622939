-- One row per {{ "pane and size" if is_panes else "counter" }} of the earlier summary and the batch's together.
{% set key = "size" if is_panes else "size, items" %}
{% set sums = ["baskets", "slack"] if is_panes else ["count_low", "surplus"] %}
SELECT
    pane, is_open, {{ key }},
{% for column in sums %}
    CAST(sum({{ column }}) AS {{ count_type }}) AS {{ column }}{{ "," if is_panes or not loop.last }}
{% endfor %}
{% if is_panes %}
    max(capacity) AS capacity
{% endif %}
FROM (
    SELECT pane, is_open, {{ key }}, {{ sums }}{{ ", capacity" if is_panes }}
    FROM {{ batch }}
{% if earlier %}
    UNION ALL
    -- Open baskets are in the batch again, with any lines that have joined them.
    SELECT pane, FALSE, {{ key }}, {{ sums | each("%s * " ~ decay) }}{{ ", capacity" if is_panes }}
    FROM {{ earlier }}
    {% if not keeps_open %}
    WHERE NOT is_open
    {% endif %}
{% endif %}
)
{% if first_pane is not none %}
WHERE pane >= {{ first_pane }}
{% endif %}
GROUP BY pane, is_open, {{ key }}
