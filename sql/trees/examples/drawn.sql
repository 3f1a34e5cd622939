-- One row per row drawn by the hash of its values, with a ticket that is low enough.
-- Identical rows share a hash, unless each copy is numbered.
{% set hashed %}(SELECT *, {{ fn.hash(keys) }} AS content FROM {{ rows }} AS examples) AS hashed{% endset %}
SELECT *
FROM (
{% if numbers_copies %}
    SELECT *, {{ fn.hash(["content", "copy"]) }} % {{ tickets }} AS ticket
    FROM (SELECT *, {{ fn.place_within("content") }} AS copy FROM {{ hashed }}) AS copies
{% else %}
    SELECT *, content % {{ tickets }} AS ticket
    FROM {{ hashed }}
{% endif %}
) AS drawn
WHERE ticket < {{ below }}
