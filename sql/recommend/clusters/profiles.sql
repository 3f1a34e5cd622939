-- One row per member and cluster of the other side, with the member's rows in it and the sum of their weights.
SELECT tastes.{{ key }} AS member, other.cluster AS feature, count(*) AS n, CAST(sum(tastes.weight) AS BIGINT) AS total
FROM {{ tastes }} AS tastes
JOIN {{ others }} AS other ON other.member = tastes.{{ "i" if key.text == "u" else "u" }}
GROUP BY tastes.{{ key }}, other.cluster
