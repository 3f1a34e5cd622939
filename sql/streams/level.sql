-- One row per pane and itemset of this size that is above the pane's floor.
{% from "streams/macros.sql" import items, same_pane %}
SELECT counted.*
FROM (
    SELECT pane, is_open, {{ items(size, "held") }}, {{ count }} AS baskets
    FROM {{ held }} AS held
    GROUP BY pane, is_open, {{ items(size, "held") }}
) AS counted
JOIN {{ totals }} AS totals ON {{ same_pane("totals", "counted") }}
WHERE counted.baskets > totals.floor_count
