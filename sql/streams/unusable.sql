-- One row: the batch's rows, and how many of them lack a needed value.
SELECT
    count(*) AS row_count,
    count(*) - count(CASE WHEN TRUE{% for column in needed %} AND {{ fn.is_present(column, column.kind) }}{% endfor %} THEN 1 END) AS unusable
FROM {{ raw }} AS raw
