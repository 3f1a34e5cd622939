-- One row per member, with its first cluster.
SELECT row_key AS member, CAST(cluster AS INTEGER) AS cluster FROM {{ assignments }}
