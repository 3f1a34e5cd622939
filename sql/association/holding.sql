-- One row per itemset that holds {{ "only" if only else "all of" }} some chosen items.
{% for level in levels %}
{{ "UNION ALL " if not loop.first }}SELECT id FROM {{ level }}
WHERE {% for i in range(1, loop.index + 1) %}{{ " + " if not loop.first }}CASE WHEN item_{{ i }} IN ({{ ids }}) THEN 1 ELSE 0 END{% endfor %} = {{ loop.index if only else count }}
{% endfor %}
