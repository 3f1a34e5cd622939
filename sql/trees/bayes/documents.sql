-- One row per document, with the list of its words.
SELECT
    {{ document }},
    {{ fn.gather_all(word) }} AS {{ word }}
{% for column in others %}
    , {{ column }}
{% endfor %}
FROM {{ rows }} AS source
WHERE {{ fn.is_present(document, document.kind) }}
GROUP BY {{ [document] + others }}
