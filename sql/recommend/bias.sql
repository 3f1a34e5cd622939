-- One row per {{ "user" if key.text == "u" else "item" }}, with how far its ratings lie from what is otherwise expected, shrunk toward 0.
SELECT
    train.{{ key }},
    CAST(floor({{ fn.ratio("sum(train.points - %s%s)" % (mean, " - other.bias" if other else ""), "count(*) + %s" % shrinkage) }} + 0.5) AS BIGINT) AS bias
FROM {{ train }} AS train
{% if other %}
JOIN {{ other }} AS other USING ({{ "i" if key.text == "u" else "u" }})
{% endif %}
GROUP BY train.{{ key }}
