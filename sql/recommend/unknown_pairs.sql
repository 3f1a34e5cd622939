-- One row: how many pairs have a user that the source has not, and one such; and the same of items.
SELECT
    count(*) - count(u), min(CASE WHEN u IS NULL THEN {{ fn.exact_text("user_id") }} END),
    count(*) - count(i), min(CASE WHEN i IS NULL THEN {{ fn.exact_text("item") }} END)
FROM {{ pairs }}
