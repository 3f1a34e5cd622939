-- One row per member of the sample, with its values.
SELECT
    {{ fn.gather_all("cells.dimension") }} AS dimensions,
    {{ fn.gather_all("cells.x") }} AS xs,
    min(drawn.copies) AS copies,
    min(drawn.importance) AS importance,
    min(drawn.ticket) AS ticket
FROM {{ drawn }} AS drawn
LEFT JOIN {{ cells }} AS cells ON cells.row_key = drawn.row_key
GROUP BY drawn.row_key
