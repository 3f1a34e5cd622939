-- One row per rarest item of a newly tracked itemset.
SELECT item FROM {{ items }} AS items WHERE id IN (SELECT item_1 FROM {{ itemsets }})
