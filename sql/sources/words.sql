-- One row per occurrence of a word in a text.
SELECT {% for column in keep %}{{ column }}, {% endfor %}{{ fn.unnest(fn.words("folded")) }} AS word
FROM (
    SELECT {% for column in keep %}{{ column }}, {% endfor %}{{ fn.folded(fn.as_text(text)) }} AS folded
    FROM {{ texts }} AS texts
) AS texts
