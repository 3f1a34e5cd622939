-- One row per part of a row's text.
SELECT {{ keep }}, {{ fn.trimmed("item") }} AS item
FROM (SELECT {{ keep }}, {{ fn.unnest(fn.split(fn.as_text(column), separator)) }} AS item FROM {{ raw }} AS raw) AS parts
