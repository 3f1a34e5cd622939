-- One row per user and item, scaled so that with purchases a user's taste counts and their activity does not.
SELECT u AS member, i AS feature, {{ fn.as_float("weight") if has_ratings else "1 / sqrt(%s)" % fn.as_float("count(*) OVER (PARTITION BY u)") }} AS amount
FROM {{ tastes }} AS tastes
