-- One row per itemset of {{ size }} items and consequent within it that has a rule, or a more general rule below it.
SELECT itemset, consequent, max(general) AS general, greatest(max(general), max(own)) AS best
FROM (
    SELECT itemset, consequent, {{ fn.as_float("NULL") }} AS general, {{ fn.ratio("baskets", "antecedent_baskets") }} AS own
    FROM {{ rules }} AS rule
    WHERE itemset BETWEEN {{ ids.first }} AND {{ ids.last }}
{% if below %}
    UNION ALL
    SELECT link.itemset, below.consequent, below.best, NULL
    FROM {{ links }} AS link
    JOIN {{ below }} AS below ON below.itemset = link.subset
{% endif %}
) AS confidences
GROUP BY itemset, consequent
