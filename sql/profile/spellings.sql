-- One row per spelling in each column's largest groups of values that differ only by case or spacing.
WITH families AS (
    SELECT place, plain, sum(row_count) - max(row_count) AS odd_rows
    FROM {{ values }}
    WHERE shape NOT IN ('blank', 'stand-in')
    GROUP BY place, plain
    HAVING count(*) > 1
),

ranked AS (
    SELECT
        place, plain,
        row_number() OVER (PARTITION BY place ORDER BY odd_rows DESC, plain) AS position,
        count(*) OVER (PARTITION BY place) AS families,
        sum(odd_rows) OVER (PARTITION BY place) AS odd_rows
    FROM families
)

SELECT ranked.place, ranked.position, spelled.value, ranked.families, ranked.odd_rows
FROM ranked
JOIN {{ values }} AS spelled ON spelled.place = ranked.place AND spelled.plain = ranked.plain
WHERE ranked.position <= {{ rows }}
ORDER BY ranked.place, ranked.position, spelled.row_count DESC, spelled.value
