-- One row for each of the items that say most about a user: those bought most often, then the latest, then the best known.
WITH heavy AS (SELECT u FROM {{ tastes }} AS tastes GROUP BY u HAVING count(*) > {{ most }})
SELECT u, i, weight
FROM {{ tastes }} AS tastes
WHERE NOT EXISTS (SELECT 1 FROM heavy WHERE heavy.u = tastes.u)
UNION ALL
SELECT u, i, weight
FROM (
    SELECT
        tastes.u, tastes.i, tastes.weight,
        row_number() OVER (
            PARTITION BY tastes.u
            ORDER BY CASE WHEN items.users < {{ well_known }} THEN 1 ELSE 0 END, {{ "times DESC, moment DESC NULLS LAST, " if not has_ratings }}tastes.i
        ) AS place
    FROM {{ tastes }} AS tastes
    JOIN heavy ON heavy.u = tastes.u
    JOIN {{ items }} AS items ON items.i = tastes.i
) AS ranked
WHERE place <= {{ most }}
