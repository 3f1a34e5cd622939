-- One row per line of a basket that holds every required item and, if there are targets, one of those.
SELECT lines.*
FROM {{ lines }} AS lines
{% for chosen, fewest in conditions %}
JOIN (
    SELECT {{ key }}
    FROM {{ lines }} AS lines
    WHERE item IN (SELECT item FROM {{ chosen }} AS chosen)
    GROUP BY {{ key }}
    HAVING count(DISTINCT item) >= {{ fewest }}
) AS focus_{{ loop.index }} ON {{ key | each("focus_" ~ loop.index ~ ".%s = lines.%s") | join(" AND ") }}
{% endfor %}
