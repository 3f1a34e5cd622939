-- One row: how many lines name no row, or no feature.
SELECT count(*) AS lines
FROM {{ lines }} AS lines
WHERE NOT coalesce({{ fn.is_present(row, row.kind) }} AND {{ fn.is_present(feature, feature.kind) }}, FALSE)
