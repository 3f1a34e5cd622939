-- One row per itemset that may be frequent in the window, with bounds on its count.
{% set is_whole = "pane >= %s" % first_pane if first_pane is not none else "TRUE" %}
{% set is_cut = "pane = %s - 1" % first_pane if remnant else "FALSE" %}
SELECT items, CAST(count_low AS {{ count_type }}) AS count_low, CAST(count_high AS {{ count_type }}) AS count_high
FROM (
    SELECT
        items,
        count_low * {{ decay }} AS count_low,
        -- Of the pane that the window's start cuts, only the remnant is inside.
        (surplus + slack + least({{ remnant }}, cut_surplus + cut_slack)) * {{ decay }} AS count_high
    FROM (
        SELECT
            size,
            items,
            coalesce(sum(count_low) FILTER ({{ is_whole }}), 0) AS count_low,
            coalesce(sum(surplus) FILTER ({{ is_whole }}), 0) AS surplus,
            coalesce(sum(surplus) FILTER ({{ is_cut }}), 0) AS cut_surplus
        FROM {{ counters }}
        GROUP BY size, items
    )
    JOIN (
        SELECT
            size,
            coalesce(sum(slack) FILTER ({{ is_whole }}), 0) AS slack,
            coalesce(sum(slack) FILTER ({{ is_cut }}), 0) AS cut_slack
        FROM {{ panes }}
        GROUP BY size
    ) USING (size)
)
WHERE count_high >= {{ threshold }} AND count_high > 0
