-- One row per {{ "frequent " if frequent }}item of a basket, by the item's number.
SELECT {{ "DISTINCT " if has_repeats }}{{ key }}, items.id AS item
FROM {{ lines }} AS lines
JOIN {{ items }} AS items ON items.item = lines.item
{% if frequent %}
WHERE items.lines >= {{ min_count }}
{% endif %}
