-- One row per item of all the baskets, numbered as it was in the focus. Only those mined there are usable.
SELECT
    CAST(coalesce(focus.id, {{ focus_items }} + everywhere.id) AS {{ fn.item_type }}) AS id,
    everywhere.item,{{ " everywhere.root," if roots }}
    CASE WHEN focus.id <= {{ common }} THEN everywhere.all_lines ELSE 0 END AS lines,
    everywhere.all_lines
FROM {{ everywhere }} AS everywhere
LEFT JOIN {{ focus }} AS focus ON focus.item = everywhere.item{{ " AND focus.root = everywhere.root" if roots }}
