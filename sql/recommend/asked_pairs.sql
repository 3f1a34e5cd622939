-- One row per pair to score, with the numbers of its user and item where they are known.
SELECT pairs.user_id, pairs.item, users.u, items.i
FROM {{ pairs }} AS pairs
LEFT JOIN {{ users }} AS users ON {{ fn.exact_text("users.user_id") }} = {{ fn.exact_text("pairs.user_id") }}
LEFT JOIN {{ items }} AS items ON {{ fn.exact_text("items.item") }} = {{ fn.exact_text("pairs.item") }}
