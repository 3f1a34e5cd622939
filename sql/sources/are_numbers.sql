-- One row: for each column, whether all its values are numbers.
SELECT count(*)
{% for column in columns %}
    , count({{ column }}) = count(TRY_CAST({{ column }} AS DOUBLE))
{% endfor %}
FROM {{ relation }}
