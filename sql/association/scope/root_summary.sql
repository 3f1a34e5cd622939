-- One row: the baskets of all segments, the lowest threshold, and the lines that are in no segment.
SELECT
    coalesce(sum(baskets), 0),
    min(min_count),
    (SELECT count(*) FROM {{ lines }} AS lines WHERE {{ segment }} IS NULL)
FROM {{ roots }}
