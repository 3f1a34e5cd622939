-- One row per number of items that a user has, up to a bound, with how many users have that many.
SELECT least(items, {{ most }}), count(*)
FROM (SELECT count(*) AS items FROM {{ tastes }} AS tastes GROUP BY u) AS users
GROUP BY 1
