-- One row per item of a basket, with the times that it is listed.
SELECT {{ key }}, item, count(*) AS times
FROM {{ lines }} AS lines
GROUP BY {{ key }}, item
