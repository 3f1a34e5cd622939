-- One row per common item, with the baskets that hold it.
SELECT items.id, counts.lines{{ ", items.root, items.min_count" if roots }}
FROM (
    SELECT id, count(*) AS lines
    FROM (SELECT {{ fn.unnest("items") }} AS id FROM {{ baskets }}) AS lines
    GROUP BY id
) AS counts
JOIN {{ items }} AS items ON items.id = counts.id
