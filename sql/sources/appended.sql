-- One row per row to append. Baskets that the reader numbered go on from the offset.
SELECT
{% for column in columns %}
    {{ column }}{{ " + %s" % offset if offset and loop.first }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ relation }} AS source
