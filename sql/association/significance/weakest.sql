-- One row per rule, with the largest p of its own test and its items' tests.
SELECT rule.itemset, rule.consequent, greatest(rule.ln_p, weakest.ln_p) AS ln_p, rule.ln_tests
FROM {{ rules }} AS rule
LEFT JOIN (
    SELECT itemset, consequent, max(ln_p) AS ln_p FROM {{ parts }} AS parts GROUP BY itemset, consequent
) AS weakest ON weakest.itemset = rule.itemset AND weakest.consequent = rule.consequent
