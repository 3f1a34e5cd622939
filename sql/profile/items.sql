-- One row per item, with its baskets and how many of the thresholds it meets.
SELECT item, count(*) AS baskets, 0{% for count in counts %} + CASE WHEN count(*) >= {{ count }} THEN 1 ELSE 0 END{% endfor %} AS met
FROM {{ lines }}
GROUP BY item
