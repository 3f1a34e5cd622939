-- One row per segment and stratum, with its baskets. Without segments, the one root is 0.
SELECT {{ "root" if roots else "CAST(0 AS BIGINT)" }} AS id, stratum, count(*) AS baskets
FROM {{ baskets }}
GROUP BY {{ "root, " if roots }}stratum
