-- One row per row of some partitions, with its partition's number as its side.
SELECT {{ columns | each("lines.%s") }}, parts.side
FROM {{ lines }} AS lines
JOIN {{ parts }} AS parts ON parts.part = lines.part
{% if bounds %}
WHERE lines.part BETWEEN {{ bounds[0] }} AND {{ bounds[1] }}
{% endif %}
