-- One row per pane and size, with what to take off every counter so that no more are left than there is room for.
{% from "streams/macros.sql" import same_pane %}
SELECT
    panes.pane,
    panes.is_open,
    panes.size,
    panes.baskets,
    panes.slack + coalesce(max(ranked.surplus), 0) AS slack,
    panes.capacity,
    coalesce(max(ranked.surplus), 0) AS decrement
FROM {{ panes }} AS panes
LEFT JOIN (
    SELECT
        pane, is_open, size, surplus,
        sum(count(*)) OVER (PARTITION BY pane, is_open, size ORDER BY surplus DESC) AS at_least_as_high
    FROM {{ counters }} AS counters
    GROUP BY pane, is_open, size, surplus
) AS ranked ON {{ same_pane("ranked", "panes") }} AND ranked.size = panes.size AND ranked.at_least_as_high > panes.capacity
GROUP BY panes.pane, panes.is_open, panes.size, panes.baskets, panes.slack, panes.capacity
