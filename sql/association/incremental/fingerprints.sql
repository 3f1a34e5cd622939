-- One row per partition, with its rows, and something that changes when any of them does.
SELECT
    part,
    count(*) AS lines,
    {{ fn.as_text("max(%s)" % updated_at if updated_at else fn.checksum(columns)) }} AS fingerprint
FROM {{ lines }} AS lines
GROUP BY part
LIMIT {{ most }}
