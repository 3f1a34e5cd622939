-- One row per stratum that has baskets.
SELECT DISTINCT stratum FROM {{ roots_by_stratum }} AS counts ORDER BY stratum
