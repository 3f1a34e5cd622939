-- One row for each of a source's strongest links.
SELECT source, target, similarity
FROM (SELECT links.*, row_number() OVER (PARTITION BY source ORDER BY similarity DESC, target) AS place FROM {{ links }} AS links) AS ranked
WHERE place <= {{ most }}
