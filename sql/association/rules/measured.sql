-- One row per rule, with its measures. n is all baskets; a, c and ac hold the antecedent, the consequent and both.
SELECT
    rule_id,
    antecedent,
    consequent,
    ac AS count,
    {{ fn.ratio("ac", "n") }} AS support,
    {{ fn.ratio("ac", "a") }} AS confidence,
    {{ fn.ratio("ac * n", "a * c") }} AS lift,
    {{ fn.ratio("ac * n - a * c", "n * n") }} AS leverage,
    {{ fn.ratio("a * (n - c)", "n * (a - ac)") }} AS conviction
FROM (
    SELECT
        'r' || lpad({{ fn.hex("antecedent.left_digest + consequent.right_digest") }}, 16, '0') AS rule_id,
        antecedent.items AS antecedent,
        consequent.items AS consequent,
        CAST({{ total }} AS BIGINT) AS n,
        antecedent.baskets AS a,
        consequent.baskets AS c,
        rule.baskets AS ac
    FROM {{ rules }} AS rule
    JOIN {{ antecedents }} AS antecedent ON antecedent.id = rule.antecedent
    JOIN {{ consequents }} AS consequent ON consequent.id = rule.consequent
) AS counted
{% if lift %}
WHERE CAST(ac * n AS DECIMAL(28)) * {{ lift.denominator }} >= CAST(a * c AS DECIMAL(28)) * {{ lift.numerator }}
{% endif %}
