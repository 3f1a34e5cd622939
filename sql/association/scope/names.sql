-- One row per code, with its name.
SELECT {{ fn.label_beside("code", code_kind, item_kind) }} AS code, min({{ fn.exact_text("name") }}) AS name
FROM {{ lookup }} AS lookup
WHERE {{ fn.has_text(fn.exact_text("name")) }}
GROUP BY 1
