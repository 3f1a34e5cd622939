-- One row per user, as a basket of their items.
SELECT count(*) AS size, {{ fn.gather_set("i") }} AS items
FROM {{ history }}
GROUP BY u
