-- One row per itemset and size band, with its baskets in all partitions.
SELECT id, band AS stratum, CAST(sum(baskets) AS BIGINT) AS baskets
FROM {{ counts }}
GROUP BY id, band
