-- One row per tail that may hold a candidate of three items.
SELECT item, partners
FROM {{ tails }} AS tails
WHERE {{ fn.length("partners") }} >= 2
  AND item IN (SELECT item_1 FROM {{ pairs }})
