-- One row: the baskets that more lines may yet join, and where the first of them begins.
SELECT
    count(CASE WHEN {{ "size <= %s" % most if most else "TRUE" }} THEN 1 END) AS baskets,
    {{ fn.as_text("min(first_place)") }} AS first_place,
    count(*) AS with_giants
FROM {{ baskets }} AS baskets
WHERE last_place >= {{ edge }}
