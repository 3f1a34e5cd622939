-- One row per text and word, scaled so that each text has length 1. A text with no word lies along dimension 0.
SELECT documents.row_key, coalesce(weights.dimension, 0) AS dimension, coalesce(weights.weight / lengths.length, 1) AS x
FROM {{ documents }} AS documents
LEFT JOIN (
    SELECT row_key, sqrt(sum(weight * weight)) AS length FROM {{ weights }} AS weights GROUP BY row_key
) AS lengths ON lengths.row_key = documents.row_key
LEFT JOIN {{ weights }} AS weights ON weights.row_key = documents.row_key
