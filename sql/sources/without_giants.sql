-- One row per row of a basket that is no giant.
SELECT *
FROM {{ lines }} AS lines
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ giants }} AS giants
    WHERE {% for column in key %}giants.{{ column }} = lines.{{ column }}{{ " AND " if not loop.last }}{% endfor %}

)
