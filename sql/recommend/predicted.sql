-- One row per pair, with its predicted rating. What is not known adds nothing to the mean.
{% from "recommend/scale.sql" import as_rating %}
{% set points = biases.mean ~ (" + coalesce(of_user.bias, 0) + coalesce(of_item.bias, 0)" if with_biases else "") ~ (" + coalesce(taste.points, 0)" if tastes else "") %}
SELECT {{ columns | each("pairs.%s") }}, {{ as_rating(points, scale) }} AS score
FROM {{ pairs }} AS pairs
LEFT JOIN {{ biases.users }} AS of_user ON of_user.u = pairs.u
LEFT JOIN {{ biases.items }} AS of_item ON of_item.i = pairs.i
{% if tastes %}
LEFT JOIN {{ tastes }} AS taste ON taste.u = pairs.u AND taste.i = pairs.i
{% endif %}
