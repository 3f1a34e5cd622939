-- One row per feature, in order.
SELECT {{ fn.label("feature", kind) }} AS label, shift, unit
FROM {{ features }} AS features
ORDER BY dimension
