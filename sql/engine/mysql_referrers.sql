-- One row per other table with a foreign key to this one.
SELECT DISTINCT table_name
FROM information_schema.key_column_usage
WHERE referenced_table_schema = {{ schema }}
  AND referenced_table_name = {{ table }}
  AND NOT (table_schema = {{ schema }} AND table_name = {{ table }})
ORDER BY 1
