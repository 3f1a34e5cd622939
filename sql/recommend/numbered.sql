-- One row per user and item {{ "held out" if is_held else "in training" }}. `points` is the rating on a scale of whole
-- numbers, so that every sum is exact, whatever the order of the rows.
SELECT
    merged.u, items.i, merged.times, merged.moment, merged.rating,
    CAST(round((merged.rating - {{ low }}) * {{ points_per_unit }}) AS BIGINT) AS points
FROM {{ merged }} AS merged
JOIN {{ items }} AS items ON items.item = merged.item
WHERE merged.is_held = {{ 1 if is_held else 0 }}
{% if only_new %}
  AND NOT EXISTS (SELECT 1 FROM {{ merged }} AS known WHERE known.is_held = 0 AND known.u = merged.u AND known.item = merged.item)
{% endif %}
