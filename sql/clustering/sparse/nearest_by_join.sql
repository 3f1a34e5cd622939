-- One row per member, with the place of the nearest centre and the squared distance to it: for more
-- centres than a table has room for as columns.
SELECT nearest.row_key, copies, place, greatest(coalesce(squares, 0) + closest, 0) AS distance
FROM (
    SELECT
        members.row_key,
        members.copies,
        lengths.place,
        lengths.length + coalesce(sums.total, 0) AS closest,
        row_number() OVER (
            PARTITION BY members.row_key ORDER BY lengths.length + coalesce(sums.total, 0), lengths.place
        ) AS nearness
    FROM {{ members }} AS members
    CROSS JOIN {{ lengths }} AS lengths
    LEFT JOIN (
        SELECT cells.row_key, centres.place, {{ "sum(c * (c - 2 * x))" if is_unknown else "-2 * sum(c * x)" }} AS total
        FROM {{ cells }} AS cells
        JOIN {{ centres }} AS centres ON centres.dimension = cells.dimension
        GROUP BY cells.row_key, centres.place
    ) AS sums ON sums.row_key = members.row_key AND sums.place = lengths.place
) AS nearest
LEFT JOIN (
    SELECT row_key, sum(x * x) AS squares FROM {{ cells }} AS cells GROUP BY row_key
) AS own ON own.row_key = nearest.row_key
WHERE nearness = 1
