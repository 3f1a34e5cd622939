-- One row per distinct text, keyed by its hash.
SELECT {{ fn.hash("body") }} AS row_key, body, count(*) AS copies
FROM (SELECT coalesce({{ fn.exact_text(text) }}, '') AS body FROM {{ rows }} AS source) AS texts
GROUP BY body
