-- One row per rule that is more confident than every more general rule.
SELECT rule.*
FROM {{ rules }} AS rule
JOIN {{ inherited }} AS inherited ON inherited.itemset = rule.itemset AND inherited.consequent = rule.consequent
WHERE inherited.general IS NULL OR inherited.general < {{ fn.ratio("rule.ac", "rule.a") }}
