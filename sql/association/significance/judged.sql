-- One row per rule, with its significance.
SELECT
    {{ kept | each("rule.%s") }},
    {{ fn.ratio("rule.ac", "rule.expected") }} AS adjusted_lift,
    rule.excess,
    coalesce(q.q_value, 1) AS q_value,
    CASE WHEN rule.is_plain THEN 'independence' ELSE 'size' END AS baseline
FROM {{ rules }} AS rule
LEFT JOIN {{ q_values }} AS q ON q.itemset = rule.itemset AND q.consequent = rule.consequent
