-- One row per pair that a candidate of three items is counted from.
SELECT item_1, item FROM {{ candidates }}
UNION
SELECT item_1, item FROM {{ level }} WHERE id IN (SELECT DISTINCT parent FROM {{ candidates }})
