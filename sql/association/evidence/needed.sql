-- One row per itemset of a level that is a rule's, or the parent of a needed one.
SELECT id, parent, item, item_1
FROM {{ level }}
WHERE id IN (SELECT itemset FROM {{ rules }} AS rule{% if above %} UNION SELECT parent FROM {{ above }}{% endif %})
