-- One row for each of the most frequent pairs, with its count.
SELECT baskets
FROM {{ pairs }}
ORDER BY baskets DESC
LIMIT {{ rows }}
