-- One row: how many times a rule's item meets a basket or customer that has it.
SELECT coalesce(sum(owners), 0)
FROM {{ rule_items }} AS rule_items
JOIN (SELECT item, count(*) AS owners FROM {{ owned }} GROUP BY item) AS owned ON owned.item = rule_items.item
