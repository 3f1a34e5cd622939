-- One row per basket whose number of common items is in a range.
SELECT *
FROM {{ baskets }} AS baskets
WHERE {{ fn.length("items") }} BETWEEN {{ sizes.start }} AND {{ sizes.stop - 1 }}
