-- One row per counter that the decrement leaves above zero.
{% from "streams/macros.sql" import same_pane %}
SELECT counters.pane, counters.is_open, counters.size, items, count_low, surplus - decrement AS surplus
FROM {{ counters }} AS counters
JOIN {{ panes }} AS panes ON {{ same_pane("panes", "counters") }} AND panes.size = counters.size
WHERE surplus > decrement
