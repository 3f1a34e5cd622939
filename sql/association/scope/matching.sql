-- One row per item with one of these spellings, in any letter case.
SELECT DISTINCT {{ fn.label("item", item_kind) }}
FROM {{ items }}
WHERE {{ fn.label("item", item_kind) }} IN ({{ texts }}) OR lower({{ fn.label("item", item_kind) }}) IN ({{ lowered }})
