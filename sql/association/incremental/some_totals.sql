-- One row per size band of the root, or of any itemset.
SELECT * FROM {{ totals }} WHERE id {{ "=" if of_root else ">" }} 0
