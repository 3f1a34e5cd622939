-- One row per user of the audience who has no recommendation yet.
SELECT u, 0 AS grp
FROM {{ audience }} AS audience
{% if served %}
WHERE NOT EXISTS (SELECT 1 FROM {{ served }} AS served WHERE served.u = audience.u AND served.place = 1)
{% endif %}
