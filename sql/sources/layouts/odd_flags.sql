-- One row per one-hot column that holds more than flags: its different counts, and a value that is no count.
SELECT
    place,
    (SELECT count(*) FROM {{ raw }} AS raw) AS row_count,
    count(*) AS different,
    min(CASE WHEN NOT {{ fn.matches("value", number) }} THEN value END) AS odd
FROM (
    SELECT DISTINCT place, value
    FROM (
        {% set values %}{% for column in columns %}{{ fn.as_text(column) }}{{ ", " if not loop.last }}{% endfor %}{% endset %}
        SELECT {{ fn.unnest_numbered(values, range(columns | length) | list, "value", "place") }}
        FROM {{ raw }} AS raw
    ) AS cells
    WHERE value <> '0' AND value <> '1'
) AS cells
WHERE lower(trim(value)) NOT IN ({{ known }})
GROUP BY place
ORDER BY place
