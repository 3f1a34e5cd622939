-- One row per pair of items in a basket, the rarer as the parent.
SELECT item AS parent, {{ fn.unnest("partners") }} AS item
FROM {{ tails }} AS tails
