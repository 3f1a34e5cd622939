-- One row per common item, with the baskets that hold it.
SELECT id, count(*) AS lines
FROM (SELECT {{ fn.unnest("items") }} AS id FROM {{ baskets }}) AS lines
GROUP BY id
