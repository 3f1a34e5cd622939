-- One row per value that is present, centred and scaled.
SELECT pairs.row_key, features.dimension, (pairs.amount - features.shift) / features.unit AS x
FROM {{ pairs }} AS pairs
JOIN {{ features }} AS features ON features.feature = pairs.feature
WHERE pairs.amount IS NOT NULL
