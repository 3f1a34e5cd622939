-- One row: what training holds, and the rows of the source that went into it or are held out.
SELECT
    count(CASE WHEN is_held = 0 THEN 1 END),
    count(DISTINCT CASE WHEN is_held = 0 THEN u END),
{% for column in ["rating", "moment"] %}
    min(CASE WHEN is_held = 0 THEN {{ column }} END),
    max(CASE WHEN is_held = 0 THEN {{ column }} END),
{% endfor %}
    coalesce(sum(times), 0)
FROM {{ merged }}
