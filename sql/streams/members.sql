-- One row per basket and item, with the basket's pane and weight.
SELECT {{ key | each("stamped.%s") }}, pane, is_open, weight, item
FROM {{ lines }} AS lines
JOIN {{ stamped }} AS stamped ON {% for column in key %}stamped.{{ column }} = lines.{{ column }}{{ " AND " if not loop.last }}{% endfor %}

WHERE item IS NOT NULL
