-- One row per user and item in training, with its weight: the points beyond both biases, or a measure of the times bought.
SELECT
    train.u, train.i, train.times, train.moment,
{% if biases %}
    train.points - {{ biases.mean }} - of_user.bias - of_item.bias AS weight
FROM {{ train }} AS train
JOIN {{ biases.users }} AS of_user ON of_user.u = train.u
JOIN {{ biases.items }} AS of_item ON of_item.i = train.i
{% else %}
    CAST(floor({{ unit }} * (1 + ln({{ fn.as_float("train.times") }}))) AS BIGINT) AS weight
FROM {{ train }} AS train
{% endif %}
