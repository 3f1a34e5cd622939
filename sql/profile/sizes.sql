-- One row per basket size, with the baskets of that size and their repeated lines.
SELECT size, count(*) AS baskets, sum(repeats) AS repeats
FROM (SELECT count(*) AS size, sum(times) - count(*) AS repeats FROM {{ lines }} GROUP BY {{ key }}) AS baskets
GROUP BY size
ORDER BY size
