-- One row per basket, with its pane of the window and its weight.
SELECT
    {{ columns }},
    {{ "CAST(ceil((clock - %s) / %s) AS BIGINT)" % (origin, step) if step else "CAST(0 AS BIGINT)" }} AS pane,
    {{ "last_place >= %s" % edge if edge else "FALSE" }} AS is_open,
    {#- PostgreSQL takes an underflow for an error. #}

    {{ "power(%s, least((%s - clock) / %s, 500))" % (fn.as_float("0.5"), now, half_life) if half_life else 1 }} AS weight
FROM (
    SELECT
        baskets.*,
{% if seen is not none %}
        {{ fn.as_float("%s + row_number() OVER (ORDER BY last_place, %s)" % (seen, columns | join(", "))) }} AS clock
{% else %}
        {{ arrival or "moment" }} AS clock
{% endif %}
    FROM {{ baskets }} AS baskets
{% if most %}
    WHERE size <= {{ most }}
{% endif %}
) AS baskets
{% if expired %}
WHERE clock > {{ expired }}
{% endif %}
