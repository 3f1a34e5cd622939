-- One row for each of the commonest items, as text.
SELECT {{ fn.exact_text("item") }} FROM {{ items }} WHERE id <= {{ count }}
