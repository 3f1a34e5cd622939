-- One row: the baskets before, the baskets after, and those with a line that is on both sides.
SELECT coalesce(sum(is_before), 0), coalesce(sum(is_after), 0), coalesce(sum(is_both), 0)
FROM (
    SELECT max(is_before) AS is_before, max(is_after) AS is_after, max(is_before * is_after) AS is_both
    FROM {{ lines }} AS lines
    GROUP BY {{ key }}
) AS baskets
