-- One row per {{ "frequent " if frequent }}item of a basket, by the item's number.
SELECT {{ "DISTINCT " if has_repeats }}{{ key | each("lines.%s") }}, items.id AS item
FROM {{ lines }} AS lines
JOIN {{ items }} AS items ON items.item = lines.item{{ " AND items.root = lines.root" if roots }}
{% if frequent %}
WHERE items.lines >= {{ min_count }}
{% endif %}
