-- One row per basket and item.
SELECT {{ key }}, item, min(place) AS first_place, max(place) AS last_place, max(moment) AS moment
FROM {{ lines }} AS lines
GROUP BY {{ key }}, item
