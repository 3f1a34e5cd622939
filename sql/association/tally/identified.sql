-- One row per itemset and stratum, by the itemset's id.
SELECT itemset.id, counts.stratum, counts.baskets
FROM {{ counts }} AS counts
JOIN {{ level }} AS itemset ON itemset.parent = counts.parent AND itemset.item = counts.item
