-- One row for each of a user's best candidates{{ " that they do not have" if owned }}.
SELECT *
FROM (
    SELECT candidates.*, row_number() OVER (PARTITION BY u ORDER BY {{ order }}) AS place
    FROM {{ candidates }} AS candidates
{% if owned %}
    WHERE NOT EXISTS (SELECT 1 FROM {{ owned }} AS owned WHERE owned.u = candidates.u AND owned.i = candidates.i)
{% endif %}
) AS ranked
WHERE place <= {{ top }}
