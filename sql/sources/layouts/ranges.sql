-- One row per quantile range of a column, with its lowest and highest value. Equal values share a range.
{% import "sources/layouts/cut.sql" as cut with context %}
WITH counted AS (
    SELECT {{ cut.value(column) }} AS value, count(*) AS row_count
    FROM {{ raw }} AS raw
    WHERE {{ fn.is_present(column, column.kind) }}
    GROUP BY 1
),

placed AS (
    SELECT
        value,
        CAST(2 * sum(row_count) OVER (ORDER BY value ROWS UNBOUNDED PRECEDING) - row_count AS BIGINT) AS twice_middle
    FROM counted
),

totals AS (
    SELECT count(*) AS different, CAST(2 * sum(row_count) AS BIGINT) AS twice_total
    FROM counted
)

SELECT min(value) AS lowest, max(value) AS highest
FROM placed, totals
GROUP BY CASE WHEN different <= {{ bins }} THEN twice_middle ELSE {{ fn.quotient("twice_middle * %s" % bins, "twice_total") }} END
ORDER BY 1
