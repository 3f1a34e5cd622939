-- One row per table or view, with SQL that names what it takes rows from: a definition, or its partitions.
SELECT
    namespace.nspname,
    class.relname,
    class.relkind IN ('r', 'p') AS is_table,
    CASE
        WHEN class.relkind IN ('v', 'm') THEN pg_get_viewdef(class.oid)
        ELSE (SELECT string_agg(inhrelid::regclass::text, ' ') FROM pg_inherits WHERE inhparent = class.oid)
    END AS reads
FROM pg_class AS class
JOIN pg_namespace AS namespace ON namespace.oid = class.relnamespace
WHERE class.relkind IN ('r', 'p', 'v', 'm', 'f')
  AND namespace.nspname <> 'information_schema'
  AND namespace.nspname !~ '^pg_'
{% if table %}
  AND lower(class.relname COLLATE "default") = lower({{ table }})
{% endif %}
ORDER BY 1, 2
