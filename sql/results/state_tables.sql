-- One row per table in a state file.
SELECT table_name FROM duckdb_tables() WHERE database_name = {{ state }}
