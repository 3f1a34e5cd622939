-- One row per common item and stratum, with the baskets that hold it.
SELECT CAST(item AS BIGINT) AS id, stratum, count(*) AS baskets
FROM (SELECT stratum, {{ fn.unnest("items") }} AS item FROM {{ baskets }} AS baskets) AS lines
GROUP BY item, stratum
