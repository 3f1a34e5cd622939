-- One row: how many examples there are, and the weighted sum of each product.
SELECT
    count(*) AS row_count
{% for factors in products %}
    , sum({{ factors | join(" * ") or 1 }})
{% endfor %}
FROM {{ centred }} AS centred
