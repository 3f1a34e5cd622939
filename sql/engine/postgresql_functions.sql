-- One row per name of a user's function, with its definitions.
SELECT lower(proname), string_agg(pg_get_functiondef(pg_proc.oid), ' ')
FROM pg_proc
JOIN pg_namespace ON pg_namespace.oid = pronamespace
JOIN pg_language ON pg_language.oid = prolang
WHERE nspname NOT IN ('pg_catalog', 'information_schema') AND lanname NOT IN ('c', 'internal')
GROUP BY 1
