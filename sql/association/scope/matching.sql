-- One row per item with one of these spellings, in any letter case.
SELECT DISTINCT {{ fn.exact_text("item") }}
FROM {{ items }}
WHERE {{ fn.exact_text("item") }} IN ({{ texts }}) OR lower({{ fn.as_text("item") }}) IN ({{ lowered }})
