-- One row per row in a stretch of a Parquet file.
SELECT * EXCLUDE (file_row_number)
FROM read_parquet({{ path }}, file_row_number = true)
WHERE file_row_number >= {{ start }} AND file_row_number < {{ end }}
