-- One row per basket of a sample, in the order of their key, with its lines.
SELECT {{ key }}, count(*) AS lines
FROM {{ lines }} AS lines
WHERE {{ fn.hash(key) }} < {{ below }}
GROUP BY 1
ORDER BY 1
