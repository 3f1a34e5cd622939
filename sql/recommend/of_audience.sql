-- One row per row of some users.
SELECT * FROM {{ rows }} AS given WHERE u IN (SELECT u FROM {{ audience }})
