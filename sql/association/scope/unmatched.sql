-- One row: how many items a lookup has nothing for.
SELECT count(*)
FROM {{ items }} AS items
WHERE NOT EXISTS (SELECT 1 FROM {{ lookup }} AS lookup WHERE lookup.{{ code }} = {{ fn.label("items.item", item_kind) }})
