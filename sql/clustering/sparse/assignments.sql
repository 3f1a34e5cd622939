-- One row per member, with its cluster.
SELECT row_key, {{ fn.element_at(fn.list_of(numbers), "CAST(place AS INTEGER)") }} AS cluster, distance
FROM {{ placed }} AS placed
