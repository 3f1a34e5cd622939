-- One row per frequent pair and stratum, with the baskets that hold it.
SELECT pair.id, stratum, count(*) AS baskets
FROM (
    SELECT stratum, CAST(item AS BIGINT) * {{ width }} AS row_start, {{ fn.unnest("partners") }} AS partner
    FROM {{ tails }} AS tails
) AS occurrences
JOIN (SELECT id, CAST(item_1 AS BIGINT) * {{ width }} + item AS cell FROM {{ level }}) AS pair
  ON pair.cell = occurrences.row_start + occurrences.partner
GROUP BY pair.id, stratum
