-- One row per thing to cluster.
SELECT row_key, 1 AS copies
FROM {{ pairs }} AS pairs
GROUP BY row_key
