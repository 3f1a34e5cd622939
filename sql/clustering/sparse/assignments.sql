-- One row per member, with its cluster.
SELECT row_key, {{ fn.element_at(fn.vector(numbers), "place") }} AS cluster, distance
FROM {{ placed }} AS placed
