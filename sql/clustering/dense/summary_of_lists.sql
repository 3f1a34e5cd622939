-- One row per cluster and dimension: the cluster's size and error, and the dimension's sum and count.
SELECT
    place, count(*) AS size, sum(distance) AS sse, sum(sqrt(distance)) AS reach, max(distance) AS farthest,
    {{ fn.count_before("dimension") }} AS dimension, sum(x) AS total, count(x) AS present
FROM (
    SELECT place, distance, {{ fn.unnest_placed("point", "x", "dimension") }}
    FROM {{ placed }} AS placed
) AS cells
GROUP BY place, cells.dimension
