-- One row per chosen item.
SELECT id, item FROM {{ items }} WHERE {{ fn.label("item", item_kind) }} IN ({{ texts }})
