-- One row per distinct point of a sample. A point is drawn by a hash of its values, so never by its place
-- in the table, and the more readily the more important it is.
{% set importance = "1 + distance / %s" % usual_distance if usual_distance else fn.as_float(1) %}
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
