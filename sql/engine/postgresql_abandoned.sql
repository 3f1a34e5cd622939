-- One row per scratch table of this user whose run has ended: a live run holds the lock named in its tables.
WITH scratch AS MATERIALIZED (
    SELECT namespace.nspname, class.relname
    FROM pg_class AS class
    JOIN pg_namespace AS namespace ON namespace.oid = class.relnamespace
    WHERE class.relname LIKE 'sqlmine\_%'
      AND class.relpersistence = 'u'
      AND pg_get_userbyid(class.relowner) = current_user
      AND obj_description(class.oid, 'pg_class') = {{ comment }}
)
SELECT nspname, relname
FROM scratch
WHERE pg_try_advisory_xact_lock(hashtextextended(left(relname, 16), 0))
