-- One row per tracked item, in the type that the source gives it.
SELECT id, {{ fn.exact_text("label") if is_text else "CAST(label AS %s)" % type }} AS item
FROM {{ labels }}
