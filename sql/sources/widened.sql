-- One row per stored row and per new row, with some columns in a type that holds both.
{% set types = {Kind.TEXT: "VARCHAR", Kind.FLOAT: "DOUBLE", Kind.DECIMAL: "DECIMAL(38, 9)", Kind.TIMESTAMP: "TIMESTAMP"} %}
{% for rows in (old, new) %}
{% if not loop.first %}
UNION ALL BY NAME
{% endif %}
SELECT * REPLACE ({% for column, kind in casts %}CAST({{ column }} AS {{ types[kind] }}) AS {{ column }}{{ ", " if not loop.last }}{% endfor %})
FROM {{ rows }}
{% endfor %}
