-- One row: the sum of the points, and how many there are.
SELECT coalesce(sum(points), 0), count(*) FROM {{ train }} AS train
