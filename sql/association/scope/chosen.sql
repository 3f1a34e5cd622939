-- One row per chosen item.
SELECT id, item FROM {{ items }} WHERE {{ fn.exact_text("item") }} IN ({{ texts }})
