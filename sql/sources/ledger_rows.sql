-- One row per file that is being loaded.
SELECT {{ version }} AS version, {{ table }} AS table_name, fingerprint, file, bytes, {{ now }} AS loaded_at
FROM {{ files }} AS files
