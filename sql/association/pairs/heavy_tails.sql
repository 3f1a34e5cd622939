-- One row per item of a basket, with only those partners that fall in its heavy buckets.
SELECT tails.item, {{ fn.in_slots("tails.partners", slots, "buckets.heavy") }} AS partners
FROM {{ tails }} AS tails
JOIN {{ buckets }} AS buckets ON buckets.item = tails.item
