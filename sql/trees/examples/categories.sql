-- One row per category of a feature, for the most common ones.
WITH counts AS (
    SELECT
        CASE{% for value in values %} WHEN x{{ loop.index0 }} IS NOT NULL THEN {{ loop.index0 }}{% endfor %} END AS feature,
        coalesce({% for value in values %}x{{ loop.index0 }}, {% endfor %}NULL) AS category,
        count(*) AS row_count
    FROM (
        SELECT {% for value in values %}{{ value }} AS x{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

        FROM {{ rows }} AS examples
    ) AS examples
    GROUP BY GROUPING SETS ({% for value in values %}(x{{ loop.index0 }}){{ ", " if not loop.last }}{% endfor %})
), ranked AS (
    SELECT feature, category, row_number() OVER (PARTITION BY feature ORDER BY row_count DESC, category) AS place
    FROM counts
    WHERE category IS NOT NULL
)
SELECT feature, category
FROM ranked
WHERE place <= {{ most }}
ORDER BY feature, place
