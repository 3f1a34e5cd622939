-- One row per itemset of a level that is wanted.
SELECT *
FROM {{ level }}
{% for rows, column in wanted %}
{{ "WHERE" if loop.first else "  AND" }} id IN (SELECT DISTINCT {{ column }} FROM {{ rows }} AS wanted)
{% endfor %}
