-- One row per user and item, in training and again if held out.
SELECT users.u, events.item, events.is_held, count(*) AS times, avg(events.rating) AS rating, max(events.moment) AS moment
FROM {{ events }} AS events
JOIN {{ users }} AS users ON users.user_id = events.user_id
WHERE events.item IS NOT NULL AND events.rating IS NOT NULL
GROUP BY users.u, events.item, events.is_held
