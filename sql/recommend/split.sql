-- One row per event, marked if it is held out. A seeded share takes a user's rows for an item together.
SELECT
    user_id, item, rating, moment, basket,
{% if cutoff is not none %}
    CASE WHEN moment >= {{ cutoff }} THEN 1 ELSE 0 END AS is_held
{% else %}
    CASE WHEN {{ fn.hash(["user_id", "item", seed]) }} % 1000000 < {{ millionths }} THEN 1 ELSE 0 END AS is_held
{% endif %}
FROM {{ events }} AS events
