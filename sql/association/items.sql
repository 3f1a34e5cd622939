-- One row per item, numbered from the most common down.
SELECT
    CAST(row_number() OVER (ORDER BY count(*) DESC, item) AS {{ fn.item_type }}) AS id,
    item,
    count(*) AS lines
FROM {{ lines }} AS lines
GROUP BY item
