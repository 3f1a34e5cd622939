-- One row: the last of the rules' itemsets, whose id tells its size.
SELECT max(itemset) FROM {{ rules }} AS rule
