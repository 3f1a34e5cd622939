-- One row per row that was scored.
SELECT *
FROM {{ scored }} AS scored
