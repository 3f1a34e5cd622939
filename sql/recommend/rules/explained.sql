-- One row per recommendation, with its rules' summed confidence and the antecedent of the strongest.
SELECT
    best.u, best.place, best.i, {{ fn.ratio("best.votes", whole_vote) }} AS score,
    'rule from ' || {{ fn.as_text("one.item") }}
        || CASE WHEN rule.second_item = rule.first_item THEN '' ELSE ' and ' || {{ fn.as_text("other.item") }} END AS because
FROM {{ best }} AS best
JOIN {{ rules }} AS rule ON rule.strength = best.strength
JOIN {{ items }} AS one ON one.i = rule.first_item
JOIN {{ items }} AS other ON other.i = rule.second_item
