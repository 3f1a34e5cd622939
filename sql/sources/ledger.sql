-- One row per file that the table holds, unless it has been emptied.
SELECT version, made_table, fingerprint, file, bytes
FROM {{ ledger }}
WHERE table_name = {{ name }} AND EXISTS (SELECT 1 FROM {{ table }})
