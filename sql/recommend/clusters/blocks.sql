-- One row per cluster and cluster of the other side, with their rows and the sum of their weights.
SELECT own.cluster, profiles.feature, sum(profiles.n), sum(profiles.total)
FROM {{ profiles }} AS profiles
JOIN {{ members }} AS own ON own.member = profiles.member
GROUP BY own.cluster, profiles.feature
