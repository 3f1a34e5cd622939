-- One row per counted pair of items of which neither is a group that the other belongs to.
SELECT pairs.*
FROM {{ pairs }} AS pairs
JOIN {{ items }} AS a ON a.id = pairs.parent
JOIN {{ items }} AS b ON b.id = pairs.item
WHERE NOT EXISTS (SELECT 1 FROM {{ ancestry }} AS ancestry WHERE ancestry.item = a.item AND ancestry.ancestor = b.item)
  AND NOT EXISTS (SELECT 1 FROM {{ ancestry }} AS ancestry WHERE ancestry.item = b.item AND ancestry.ancestor = a.item)
