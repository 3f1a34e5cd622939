-- One row: the baskets in the window's whole panes, and the most counters that the summary may hold.
SELECT
    coalesce(sum(baskets) FILTER (size = 1{{ " AND pane >= %s" % first_pane if first_pane is not none }}), 0) * {{ decay }},
    coalesce(sum(capacity) FILTER (NOT is_open), 0)
FROM {{ panes }}
