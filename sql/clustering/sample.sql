-- One row per distinct point of a sample. A point is drawn by a hash of its values, so never by its place
-- in the table. With `emphasis`, it is drawn the more readily if it is far from its centre or in a small cluster.
{% if emphasis %}
{% set rarity = fn.element_at(fn.list_of(emphasis.rarities), "CAST(place AS INTEGER)") %}
{% set importance = "(1 + distance / %s + %s) / 3" % (emphasis.usual_distance, rarity) %}
{% else %}
{% set importance = fn.as_float(1) %}
{% endif %}
{% set draw = "%s / 9223372036854775808e0" % fn.as_float(fn.hash(columns + [seed])) %}
{% if bound %}
SELECT {{ columns }}, count(*) AS copies, min({{ importance }}) AS importance, {{ bound }} AS ticket
FROM {{ points }} AS points
WHERE {{ draw }} < {{ bound }} * ({{ importance }})
GROUP BY {{ columns }}
{% else %}
SELECT {{ columns }}, copies, importance, {{ draw }} / importance AS ticket
FROM (
    SELECT {{ columns }}, sum({{ copies }}) AS copies, sum({{ copies }}) * min({{ importance }}) AS importance
    FROM {{ points }} AS points
    GROUP BY {{ columns }}
) AS points
ORDER BY ticket
LIMIT {{ most }}
{% endif %}
