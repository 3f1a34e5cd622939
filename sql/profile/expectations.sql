-- One row: for each condition, the rows on which it is false, and a value from them.
SELECT
{% for condition, column in checks %}
    count(CASE WHEN NOT {{ condition }} THEN 1 END),
    min(CASE WHEN NOT {{ condition }} THEN {{ fn.exact_text(column) }} END){{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} AS source
