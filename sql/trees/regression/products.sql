-- One row: how many examples there are, and the weighted sum of each product.
SELECT
    count(*) AS row_count
{% for factors in products %}
    , coalesce({{ fn.as_float("sum(%s)" % (factors | join(" * ") or 1)) }}, 0)
{% endfor %}
FROM {{ centred }} AS centred
