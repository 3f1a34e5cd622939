-- One row per rule that is wanted. n is all baskets; a, c and ac hold the antecedent, the consequent and both.
SELECT *
FROM (
    SELECT
        rule.itemset,
        rule.antecedent,
        rule.consequent,
{% if roots %}
        consequent.root,
{% endif %}
        CAST({{ "roots.baskets" if roots else total }} AS BIGINT) AS n,
        rule.antecedent_baskets AS a,
        consequent.baskets AS c,
        rule.baskets AS ac
    FROM {{ rules }} AS rule
    JOIN {{ itemsets }} AS consequent ON consequent.id = rule.consequent
{% if roots %}
    JOIN {{ roots }} AS roots ON roots.id = consequent.root
{% endif %}
) AS counted
{% for column, allowed in conditions %}
{{ "WHERE" if loop.first else "  AND" }} {{ column }} IN (SELECT id FROM {{ allowed }} AS allowed)
{% endfor %}
{% if lift %}
{{ "  AND" if conditions else "WHERE" }} CAST(ac * n AS DECIMAL(28)) * {{ lift.denominator }} >= CAST(a * c AS DECIMAL(28)) * {{ lift.numerator }}
{% endif %}
