-- One row per itemset that is {{ "a generator" if generators else "maximal" if maximal else "closed" }}.
SELECT id
FROM {{ itemsets }} AS itemset
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ links }} AS link
    WHERE link.{{ "itemset" if generators else "subset" }} = itemset.id
{% if not maximal %}
      AND link.baskets = link.subset_baskets
{% endif %}
)
{% if generators %}
  AND itemset.baskets < {{ "(SELECT max(baskets) FROM %s AS roots WHERE roots.id = itemset.root)" % roots if roots else total }}
{% endif %}
