-- One row per item of a basket, with the basket's more common items: its partners.
SELECT {{ "stratum, " if stratified }}item, {{ fn.before("items", "place") }} AS partners
FROM (
    SELECT {{ "stratum, " if stratified }}items, {{ fn.unnest_placed("items", "item", "place") }}
    FROM {{ baskets }} AS baskets
    WHERE size > {{ fewest }}
) AS lines
WHERE {{ fn.count_before("place") }} >= {{ fewest }}
{% if parts > 1 %}
  AND item % {{ parts }} = {{ part }}
{% endif %}
{% if pairs %}
  AND item IN (SELECT DISTINCT item_1 FROM {{ pairs }})
{% endif %}
