-- One row per item of one mining, with its lasting number.
SELECT items.id, labels.id AS lasting_id
FROM {{ items }} AS items
JOIN {{ labels }} AS labels ON labels.label = {{ fn.exact_text("items.item") }}
