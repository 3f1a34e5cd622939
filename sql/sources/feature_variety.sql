-- One row: for each column, how many values it has, and about how many distinct ones.
SELECT
{% for column in columns %}
    count(CASE WHEN {{ fn.is_present(column, column.kind) }} THEN 1 END),
{% if one_in == 1 %}
    count(DISTINCT {{ fn.as_key(column, column.kind) }}){{ "," if not loop.last }}
{% else %}
    {{ one_in }} * count(DISTINCT {{ column }}) FILTER (WHERE {{ fn.hash(column) }} % {{ one_in }} = 0){{ "," if not loop.last }}
{% endif %}
{% endfor %}
FROM {{ rows }} AS source
