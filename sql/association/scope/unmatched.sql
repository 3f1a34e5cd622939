-- One row: how many items a lookup has nothing for, and one of them.
SELECT count(*), min({{ fn.label("items.item", item_kind) }})
FROM {{ items }} AS items
WHERE NOT EXISTS (SELECT 1 FROM {{ lookup }} AS lookup WHERE lookup.{{ code }} = {{ fn.label("items.item", item_kind) }})
