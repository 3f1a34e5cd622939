-- One row per item of a cart, as the tastes of a user 0.
SELECT 0 AS u, id AS i, CAST({{ weight }} AS BIGINT) AS weight FROM {{ chosen }} AS chosen
