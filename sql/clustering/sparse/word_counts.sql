-- One row per text and word.
SELECT row_key, word, min(copies) AS copies, count(*) AS times
FROM {{ words }} AS words
GROUP BY row_key, word
