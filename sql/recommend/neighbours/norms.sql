-- One row per item, with its vector's length as a source and as a target, and how fresh its sales are.
SELECT
    history.i,
{% if has_ratings %}
    sqrt({{ fn.as_float("sum(weight * weight)") }}) AS as_source,
    sqrt({{ fn.as_float("sum(weight * weight)") }}) AS as_target,
{% else %}
    power({{ fn.as_float("count(*)") }}, 1 - {{ damping }}) AS as_source,
    power({{ fn.as_float("count(*)") }}, {{ damping }}) AS as_target,
{% endif %}
    {{ "coalesce(sqrt(max(sales.freshness)), 1)" if span else 1 }} AS freshness
FROM {{ history }} AS history
{% if span %}
JOIN (
    SELECT i, {{ fn.ratio("sum(CAST(floor(1000 * exp(4 * (moment - %s) / %s)) AS BIGINT))" % (latest, span), "1000 * count(moment)") }} AS freshness
    FROM {{ tastes }} AS tastes
    GROUP BY i
) AS sales ON sales.i = history.i
{% endif %}
GROUP BY history.i
