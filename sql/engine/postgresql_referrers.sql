-- One row per other table with a foreign key to this one, or to a table that inherits from it.
WITH RECURSIVE family (member) AS (
    SELECT CAST(CAST({{ table }} AS REGCLASS) AS OID)
    UNION
    SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member
)
SELECT DISTINCT CAST(CAST(conrelid AS REGCLASS) AS TEXT)
FROM pg_constraint
WHERE confrelid IN (SELECT member FROM family)
  AND conrelid NOT IN (SELECT member FROM family)
ORDER BY 1
