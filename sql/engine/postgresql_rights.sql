-- One row: where this connection may make scratch tables.
SELECT
    current_setting('transaction_read_only') = 'on' AS is_read_only,
    has_database_privilege(current_database(), 'TEMPORARY') AS may_make_temporary,
    scratch.nspname,
    has_schema_privilege(scratch.oid, 'CREATE') AND has_schema_privilege(scratch.oid, 'USAGE') AS may_create
FROM (SELECT 1) AS one
LEFT JOIN pg_namespace AS scratch ON lower(scratch.nspname) = lower({{ schema }})
ORDER BY scratch.nspname = {{ schema }} DESC
LIMIT 1
