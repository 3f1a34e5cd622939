-- One row per rule, with the evidence for its itemset.
SELECT rule.*, {{ columns | each("evidence.%s") }}
FROM {{ rules }} AS rule
JOIN {{ evidence }} AS evidence ON evidence.id = rule.itemset
