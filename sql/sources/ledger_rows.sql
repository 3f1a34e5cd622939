-- One row per file that is being loaded.
SELECT {{ version }} AS version, {{ table }} AS table_name, fingerprint, file, CAST(bytes AS BIGINT) AS bytes, {{ now }} AS loaded_at
FROM (
    VALUES
{% for entry in entries %}
        ({{ entry }}),
{% endfor %}
        ('', '', 0)
) AS files (fingerprint, file, bytes)
WHERE fingerprint <> ''
