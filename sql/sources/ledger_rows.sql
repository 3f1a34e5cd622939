-- One row per file that is being loaded.
SELECT
    {{ version }} AS version,
    {{ table }} AS table_name,
    {{ "true" if made_table else "false" }} AS made_table,
    fingerprint,
    file,
    bytes,
    {{ now }} AS loaded_at
FROM {{ files }} AS files
