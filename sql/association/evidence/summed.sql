-- One row per needed itemset, with the customers behind it and its revenue.
SELECT id{{ ", count(DISTINCT customer) AS customers" if customer }}{{ ", sum(revenue) AS revenue" if value }}
FROM {{ holders }}
GROUP BY id
