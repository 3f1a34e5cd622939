-- One row per class and word, for the most common words.
WITH counts AS (
    SELECT word, y, {{ fn.as_float("sum(%s)" % w) }} AS weight
    FROM {{ words }} AS words
    GROUP BY word, y
), vocabulary AS (
    SELECT word
    FROM counts
    GROUP BY word
    ORDER BY sum(weight) DESC, word
    LIMIT {{ most }}
)
SELECT word, y, weight
FROM counts
JOIN vocabulary USING (word)
