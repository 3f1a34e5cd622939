-- One row per line that names both a basket and an item.
SELECT {{ "DISTINCT " if distinct }}{% for column in key %}{{ fn.as_key(column, column.kind) }} AS {{ column }}, {% endfor %}{{ fn.as_key(item, item.kind) }} AS {{ item }}{% for column in carried %}, {{ column }}{% endfor %}

FROM {{ raw }} AS raw
WHERE {{ fn.is_present(item, item.kind) }}
{% for column in key %}
  AND {{ fn.is_present(column, column.kind) }}
{% endfor %}
