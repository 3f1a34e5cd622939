-- One row per row of a result, in its order, up to any count.
SELECT *
FROM {{ rows }}
{% if order %}
ORDER BY {{ order }}
{% endif %}
{% if count is not none %}
LIMIT {{ count }}
{% endif %}
