-- One row for each of the commonest items, as text.
SELECT {{ fn.label("item", item_kind) }} FROM {{ items }} WHERE id <= {{ count }}
