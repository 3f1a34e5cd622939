-- One row per item of a basket, with the basket's more common items: its partners.
SELECT item, {{ fn.before("items", "place") }} AS partners
FROM (SELECT items, {{ fn.unnest_placed("items", "item", "place") }} FROM {{ baskets }} AS baskets) AS lines
