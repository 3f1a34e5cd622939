-- One row per row of the source, with the cluster of the text that it holds or of the row that it belongs to.
SELECT {{ kept | each("source.%s") if kept else "source.*" }}, assignments.cluster
FROM {{ rows }} AS source
LEFT JOIN {{ assignments }} AS assignments
{% if is_text %}
    ON assignments.row_key = {{ fn.hash("coalesce(%s, '')" % fn.exact_text("source.%s" % key)) }}
{% else %}
    ON assignments.row_key = {{ fn.as_key("source.%s" % key, key.kind) }}
{% endif %}
