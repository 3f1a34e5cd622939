-- One row per stratum that has baskets.
SELECT DISTINCT stratum FROM {{ baskets }} ORDER BY stratum
