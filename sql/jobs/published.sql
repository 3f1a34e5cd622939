-- One row per table that a job file has made or replaced, and size that it gave it; and per format of the runs table.
SELECT DISTINCT
    CASE WHEN job_file = {{ job_file }} AND outcome = 'published' THEN result_table END AS result_table,
    CASE WHEN job_file = {{ job_file }} AND outcome = 'published' THEN result_rows END AS result_rows,
    format_version
FROM {{ runs }}
