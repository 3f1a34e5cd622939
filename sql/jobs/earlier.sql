-- One row: how many rows of a table came from runs with this key.
SELECT count(*) FROM {{ table }} WHERE run_key = {{ run_key }}
