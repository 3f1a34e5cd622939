-- One row per itemset that is {{ "a generator" if generators else "maximal" if maximal else "closed" }}.
SELECT id
FROM {{ itemsets }} AS frequent
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ links }} AS link
    WHERE link.{{ "itemset" if generators else "subset" }} = frequent.id
{% if not maximal %}
      AND link.baskets = link.subset_baskets
{% endif %}
)
{% if generators %}
  AND frequent.baskets < {{ "(SELECT max(baskets) FROM %s AS roots WHERE roots.id = frequent.root)" % roots if roots else total }}
{% endif %}
