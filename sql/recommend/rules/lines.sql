-- One row per line to mine: of a real basket, or of a user's whole history. With ratings, only what they liked.
{% if by_basket %}
SELECT users.u AS customer, events.basket, items.i AS item
FROM {{ events }} AS events
JOIN {{ users }} AS users ON users.user_id = events.user_id
JOIN {{ items }} AS items ON items.item = events.item
WHERE events.is_held = 0
{% else %}
SELECT u AS customer, 0 AS basket, i AS item FROM {{ history }}
{% endif %}
