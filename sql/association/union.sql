-- One row per row of any of the levels.
{% for table in tables %}
{{ "UNION ALL " if not loop.first }}SELECT * FROM {{ table }}
{% endfor %}
