-- One row per file that the table holds, unless it has been emptied; and per file that made it with no rows.
SELECT version, made_table, fingerprint, file, bytes
FROM {{ ledger }}
WHERE table_name = {{ name }} AND (bytes = 0 OR EXISTS (SELECT 1 FROM {{ table }}))
