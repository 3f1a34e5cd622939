-- One row per rule with one item on the right whose confidence is at least {{ confidence.numerator }}/{{ confidence.denominator }}.
SELECT
    itemset, subset AS antecedent, CAST(item AS BIGINT) AS consequent, item AS last_item,
    baskets, subset_baskets AS antecedent_baskets
FROM {{ links }} AS links
WHERE baskets * {{ confidence.denominator }} >= subset_baskets * {{ confidence.numerator }}
