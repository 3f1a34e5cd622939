-- One row for each of the commonest itemsets of several items.
SELECT * FROM {{ rows }} WHERE size > 1 ORDER BY count DESC, {{ order }} LIMIT {{ count }}
