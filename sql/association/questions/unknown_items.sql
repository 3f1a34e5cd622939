-- One row: how many of the rules' items no basket holds, and one of them.
SELECT count(DISTINCT item), min(item)
FROM {{ rule_items }} AS rule_items
WHERE NOT EXISTS (SELECT 1 FROM {{ owned }} AS owned WHERE owned.item = rule_items.item)
