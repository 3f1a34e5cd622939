-- One row per row of the source that names a user, with its rating and time as numbers.
SELECT
    {{ fn.as_key(user, user.kind) }} AS user_id,
    CASE WHEN {{ fn.is_present(item, item.kind) }} THEN {{ fn.as_key(item, item.kind) }} END AS item,
    {{ rating or 1 }} AS rating,
    {{ moment or 0 }} AS moment,
    {{ fn.as_key(basket, basket.kind) if basket else 0 }} AS basket,
    {{ is_held or 0 }} AS is_held
FROM {{ rows }} AS source
WHERE {{ fn.is_present(user, user.kind) }}
