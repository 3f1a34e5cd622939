-- One row for each of the first rows in this order{{ ", in each segment" if within }}.
{% if within %}
SELECT {{ columns }}
FROM (
    SELECT ranked.*, row_number() OVER (PARTITION BY {{ within }} ORDER BY {{ order }}) AS place
    FROM {{ rows }} AS ranked
) AS ranked
WHERE place <= {{ count }}
{% else %}
SELECT {{ columns }}
FROM {{ rows }} AS ranked
ORDER BY {{ order }}
LIMIT {{ count }}
{% endif %}
