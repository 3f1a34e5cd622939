-- One row per cluster: its size, its error, and the sum and count of each dimension that it has values in.
SELECT sizes.place, size, sse, reach, farthest, dimensions, totals, counts
FROM (
    SELECT
        place,
        sum(copies) AS size,
        sum(copies * distance) AS sse,
        sum(copies * sqrt(distance)) AS reach,
        max(distance) AS farthest
    FROM {{ placed }} AS placed
    GROUP BY place
) AS sizes
LEFT JOIN (
    SELECT
        place,
        {{ fn.gather_all("dimension") }} AS dimensions,
        {{ fn.gather_all("total") }} AS totals,
        {{ fn.gather_all("present") if is_unknown else 0 }} AS counts
    FROM (
        SELECT placed.place, cells.dimension, sum(placed.copies * cells.x) AS total, count(*) AS present
        FROM {{ cells }} AS cells
        JOIN {{ placed }} AS placed ON placed.row_key = cells.row_key
        GROUP BY placed.place, cells.dimension
    ) AS sums
    GROUP BY place
) AS sums ON sums.place = sizes.place
