-- One row per code, with its name.
SELECT {{ fn.exact_text("code") }} AS code, min({{ fn.exact_text("name") }}) AS name
FROM {{ lookup }} AS lookup
WHERE {{ fn.has_text(fn.exact_text("name")) }}
GROUP BY 1
