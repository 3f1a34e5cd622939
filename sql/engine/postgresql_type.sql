-- One row: a type's name, and its category or, for an array, that of its elements.
SELECT format_type(type.oid, {{ modifier }}), CAST(coalesce(element.typcategory, type.typcategory) AS TEXT)
FROM pg_type AS type
LEFT JOIN pg_type AS element ON element.oid = type.typelem AND type.typcategory = 'A'
WHERE type.oid = {{ oid }}
