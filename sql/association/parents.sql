-- One row per itemset of a level that is the parent of any of these children.
SELECT id, parent, item, item_1
FROM {{ level }}
WHERE id IN (SELECT DISTINCT parent FROM {{ children }} AS children)
