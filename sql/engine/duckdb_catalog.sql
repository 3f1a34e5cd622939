-- One row per table or view, with the view's definition.
SELECT database_name, schema_name, name, definition
FROM (
    SELECT database_name, schema_name, table_name AS name, NULL AS definition FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, sql FROM duckdb_views() WHERE NOT internal
)
WHERE database_name <> {{ scratch }}
{% if table %}
  AND lower(name) = lower({{ table }})
{% endif %}
ORDER BY ALL
