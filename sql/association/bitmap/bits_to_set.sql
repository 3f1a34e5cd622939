-- One row: the bits that the pairs' bitmaps would have set between them.
SELECT coalesce(sum(baskets), 0) FROM {{ level }}
