-- One row per basket that no earlier batch has finished.
SELECT {{ key }}, min(first_place) AS first_place, max(last_place) AS last_place, max(moment) AS moment, count(item) AS size
FROM {{ lines }} AS lines
GROUP BY {{ key }}
{% if since %}
HAVING max(last_place) >= {{ since }}
{% endif %}
