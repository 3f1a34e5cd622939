-- One row per occurrence of a word in a document's list.
SELECT {{ keep }}, {{ fn.exact_text("word") }} AS word
FROM (SELECT {{ keep }}, {{ fn.unnest(words) }} AS word FROM {{ documents }} AS documents) AS listed
WHERE {{ fn.has_text(fn.exact_text("word")) }}
