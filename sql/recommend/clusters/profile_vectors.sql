-- One row per item and cluster of people, with how much they like it.
SELECT member, feature, {{ fn.ratio("total", "n + 3") if has_ratings else fn.ratio("n", "sum(n) OVER (PARTITION BY member)") }} AS amount
FROM {{ profiles }}
