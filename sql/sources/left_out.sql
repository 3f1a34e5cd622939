-- One row: the source's rows that name no basket, and those that name one but no item.
SELECT
    count(CASE WHEN has_basket IS NOT TRUE THEN 1 END) AS no_basket,
    count(CASE WHEN has_basket AND has_item IS NOT TRUE THEN 1 END) AS no_item
FROM (
    SELECT
        TRUE{% for column in key %} AND {{ fn.is_present(column, column.kind) }}{% endfor %} AS has_basket,
        TRUE{% for column in needed %} AND {{ fn.is_present(column, column.kind) }}{% endfor %} AS has_item
    FROM {{ raw }} AS raw
) AS raw
