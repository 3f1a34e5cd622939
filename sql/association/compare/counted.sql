-- One row per rule, with its exact counts on both sides.
SELECT
    rule.antecedent,
    rule.consequent,
    {{ fn.quotient("rule.itemset", ids_per_level) }} + 1 AS size,
    whole.in_0 AS count_before,
    whole.in_1 AS count_after,
    part.in_0 AS antecedent_before,
    part.in_1 AS antecedent_after
FROM {{ rules }} AS rule
JOIN {{ tally }} AS whole ON whole.id = rule.itemset
JOIN {{ tally }} AS part ON part.id = rule.antecedent
