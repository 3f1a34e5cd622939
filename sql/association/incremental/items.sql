-- One row per item of some lines. The tracked ones have their lasting numbers, and only they are usable.
SELECT
    CAST(coalesce(labels.id, {{ tracked }} + counted.id) AS {{ fn.item_type }}) AS id,
    counted.item,
    CASE WHEN labels.id IS NULL THEN 0 ELSE counted.all_lines END AS lines,
    counted.all_lines
FROM {{ counted }} AS counted
LEFT JOIN {{ labels }} AS labels ON labels.label = {{ fn.exact_text("counted.item") }}
