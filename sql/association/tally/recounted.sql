-- One row per itemset of a level, with its count in all the baskets.
SELECT
    itemset.id, parent, item, {% for i in range(1, size + 1) %}item_{{ i }}, {% endfor %}{{ "root, " if roots }}
    tally.baskets
FROM {{ level }} AS itemset
JOIN {{ tally }} AS tally ON tally.id = itemset.id
