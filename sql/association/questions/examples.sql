-- One row for each of the first baskets that hold both sides.
SELECT {{ key }}
FROM {{ baskets }}
WHERE has_antecedent = 1 AND has_consequent = 1
ORDER BY {{ key }}
LIMIT {{ count }}
