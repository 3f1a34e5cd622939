-- One row per row drawn by the hash of its values, with a ticket below `tickets`.
-- Identical rows share a hash, unless each copy is numbered.
WITH hashed AS (
    SELECT *, {{ fn.hash(keys) }} AS content
    FROM {{ rows }} AS examples
), drawn AS (
{% if numbers_copies %}
    SELECT *, {{ fn.hash(["content", "copy"]) }} % {{ tickets }} AS ticket
    FROM (SELECT *, {{ fn.place_within("content") }} AS copy FROM hashed) AS copies
{% else %}
    SELECT *, content % {{ tickets }} AS ticket
    FROM hashed
{% endif %}
)
SELECT *
FROM drawn
WHERE ticket < {{ below }}
