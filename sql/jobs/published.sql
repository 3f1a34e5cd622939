-- One row per table that a job has replaced or made, and per format of the runs table.
SELECT DISTINCT
    CASE WHEN job = {{ job }} AND outcome = 'published' THEN result_table END AS result_table,
    format_version
FROM {{ runs }}
