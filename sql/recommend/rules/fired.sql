-- One row per user and consequent of a rule whose antecedent they have, with their votes and the strongest such rule.
SELECT one.u, rule.target AS i, sum(rule.vote) AS votes, max(rule.strength) AS strength
FROM {{ history }} AS one
JOIN {{ rules }} AS rule ON rule.first_item = one.i
JOIN {{ history }} AS other ON other.u = one.u AND other.i = rule.second_item
GROUP BY one.u, rule.target
