-- One row: the rows that these columns single out, and those that they narrow to fewer than k.
SELECT
    coalesce(sum(CASE WHEN alike = 1 THEN alike END), 0) AS singled_out,
    coalesce(sum(CASE WHEN alike < {{ k }} THEN alike END), 0) AS narrowed
FROM (
    SELECT count(*) AS alike
    FROM {{ source }} AS source
    GROUP BY {% for column in columns %}{{ fn.as_key(column, column.kind) }}{{ ", " if not loop.last }}{% endfor %}

) AS alike_rows
