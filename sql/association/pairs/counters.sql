-- One row per pair of items that share enough baskets: each pair has one cell of a square array.
SELECT
    CAST({{ fn.quotient("cell", width) }} AS {{ fn.item_type }}) AS parent,
    CAST(cell % {{ width }} AS {{ fn.item_type }}) AS item,
    baskets
FROM (
    SELECT cell, count(*) AS baskets
    FROM (
    {% if cells %}
        SELECT {{ fn.cell("parent * %s + item" % width, cells) }} AS cell
    {% else %}
        SELECT CAST(parent AS BIGINT) * {{ width }} + item AS cell
    {% endif %}
        FROM {{ occurrences }} AS occurrences
    ) AS cells
    GROUP BY cell
    HAVING count(*) >= {{ min_count }}
) AS counters
