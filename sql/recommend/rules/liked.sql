-- One row per item that a user has and, if they rated it, liked more than expected.
SELECT * FROM {{ tastes }} AS tastes WHERE weight > 0
