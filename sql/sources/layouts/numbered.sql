-- One row per row of the source, each a basket with a number of its own.
SELECT {{ fn.place_anyhow() }} + 1 AS basket, raw.*
FROM {{ raw }} AS raw
