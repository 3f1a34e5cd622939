-- One row per name of a user's macro, with its definitions.
SELECT lower(function_name), string_agg(macro_definition, ' ')
FROM duckdb_functions()
WHERE NOT internal AND macro_definition IS NOT NULL
GROUP BY 1
