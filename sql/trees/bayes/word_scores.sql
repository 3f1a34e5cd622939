-- One row per text that has a known word, with what its words add to each class's score.
SELECT {{ key }} AS text_key{% for k in classes %}, sum(vocabulary.s{{ k }}) AS s{{ k }}{% endfor %}

FROM {{ words }} AS words
JOIN {{ vocabulary }} AS vocabulary ON {{ fn.exact_text("vocabulary.known") }} = words.word
GROUP BY {{ key }}
