-- One row for each of the commonest values of each column and shape, with the totals of that shape.
SELECT place, shape, value, row_count, different, shape_rows
FROM (
    SELECT
        place, shape, value, row_count,
        row_number() OVER (PARTITION BY place, shape ORDER BY row_count DESC, value) AS position,
        count(*) OVER (PARTITION BY place, shape) AS different,
        sum(row_count) OVER (PARTITION BY place, shape) AS shape_rows
    FROM {{ values }}
) AS ranked
WHERE position <= {{ rows }}
ORDER BY place, row_count DESC, value
