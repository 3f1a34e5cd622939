-- One row per different text, with a short key.
SELECT DISTINCT md5({{ fn.as_text(text) }}) AS text_key, {{ fn.exact_text(text) }} AS whole_text
FROM {{ rows }} AS source
