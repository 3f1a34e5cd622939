-- One row per confident rule with {{ size }} items on the right: a confident rule with one more item moved over.
-- Moving an item never raises confidence, so no rule is missed.
SELECT
    rule.itemset, link.subset AS antecedent, consequent.id AS consequent, link.item AS last_item,
    rule.baskets, link.subset_baskets AS antecedent_baskets
FROM {{ rules }} AS rule
JOIN {{ links }} AS link ON link.itemset = rule.antecedent AND link.item < rule.last_item
JOIN {{ level }} AS consequent ON consequent.parent = rule.consequent AND consequent.item = link.item
WHERE rule.baskets * {{ confidence.denominator }} >= link.subset_baskets * {{ confidence.numerator }}
