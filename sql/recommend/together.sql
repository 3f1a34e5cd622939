-- One row per recommendation, of any of several tables.
{% for table in tables %}
{{ "UNION ALL " if not loop.first }}SELECT u, place, i, score, because FROM {{ table }} AS part
{% endfor %}
