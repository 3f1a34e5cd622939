-- One row, unless a named user cannot take the type of the source's users.
SELECT count(CAST(user_id AS {{ type }})) FROM {{ named }}
