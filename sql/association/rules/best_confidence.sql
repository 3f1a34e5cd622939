-- One row: the highest confidence of any rule.
SELECT max({{ fn.ratio("baskets", "subset_baskets") }}) FROM {{ links }} AS links
