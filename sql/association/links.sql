-- One row per item of a frequent itemset of {{ size }} items, with the subset that is left without it.
SELECT
    itemset.id AS itemset, itemset.item, parent.id AS subset,
    itemset.baskets, parent.baskets AS subset_baskets
FROM {{ level }} AS itemset
JOIN {{ parents }} AS parent ON parent.id = itemset.parent
UNION ALL
{% if size == 2 %}
SELECT itemset.id, itemset.item_1, subset.id, itemset.baskets, subset.baskets
FROM {{ level }} AS itemset
JOIN {{ parents }} AS subset ON subset.item = itemset.item
{% else %}
SELECT itemset.id, link.item, subset.id, itemset.baskets, subset.baskets
FROM {{ parent_links }} AS link
JOIN {{ level }} AS itemset ON itemset.parent = link.itemset
JOIN {{ parents }} AS subset ON subset.parent = link.subset AND subset.item = itemset.item
{% endif %}
