-- One row per text and word of the vocabulary, with its TF-IDF weight.
SELECT counts.row_key, vocabulary.dimension, (1 + ln({{ fn.as_float("counts.times") }})) / vocabulary.unit AS weight
FROM {{ counts }} AS counts
JOIN {{ vocabulary }} AS vocabulary ON vocabulary.feature = counts.word
