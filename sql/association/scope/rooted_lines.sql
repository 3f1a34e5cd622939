-- One row per line, with the root of its segment.
SELECT lines.*, roots.id AS root
FROM {{ lines }} AS lines
JOIN {{ roots }} AS roots ON roots.segment = {{ fn.as_key("lines.%s" % segment, segment.kind) }}
