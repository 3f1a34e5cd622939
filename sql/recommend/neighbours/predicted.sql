-- One row per pair with a rated neighbour: the points that the user's ratings of its neighbours add.
SELECT pairs.u, pairs.i, {{ fn.ratio("sum(tastes.weight * link.similarity)", "sum(link.similarity) + %s" % damping) }} AS points
FROM (SELECT DISTINCT u, i FROM {{ pairs }} AS pairs) AS pairs
JOIN {{ links }} AS link ON link.target = pairs.i
JOIN {{ tastes }} AS tastes ON tastes.u = pairs.u AND tastes.i = link.source
GROUP BY pairs.u, pairs.i
