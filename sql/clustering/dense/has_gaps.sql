-- One row if any point lacks a value, and otherwise none.
SELECT 1 AS has_gaps
FROM {{ points }} AS points
WHERE {{ coordinates | each("%s IS NULL") | join(" OR ") }}
LIMIT 1
