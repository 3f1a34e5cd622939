-- One row for each of a few different rows, as text, from all over a relation.
SELECT *
FROM (
    SELECT DISTINCT {% for column in columns %}{{ fn.as_text(column) }} AS {{ column }}{{ ", " if not loop.last }}{% endfor %}

    FROM {{ relation }} AS source
) AS different
ORDER BY {{ fn.hash(columns) }}
LIMIT {{ rows }}
