-- One row per feature, in order.
SELECT {{ fn.as_text("feature") }} AS label, shift, unit
FROM {{ features }} AS features
ORDER BY dimension
