-- One row per partition, with its baskets, and how many of them have a line in another partition too.
SELECT side, count(*) AS baskets, count(CASE WHEN last_side <> side THEN 1 END) AS spanning
FROM (
    SELECT min(side) AS side, max(side) AS last_side
    FROM {{ lines }} AS lines
{% if among %}
    JOIN (SELECT DISTINCT {{ key }} FROM {{ among }} AS among) AS changed USING ({{ key }})
{% endif %}
    GROUP BY {{ key }}
) AS baskets
GROUP BY side
