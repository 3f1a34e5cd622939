-- One row per rule: its two sides, compared among all the baskets of its segment.
SELECT rule.*, itemset AS both_id, antecedent AS left_id, consequent AS right_id, {{ "root" if roots else "0" }} AS among_id
FROM {{ rules }} AS rule
