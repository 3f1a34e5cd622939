-- One row: the distinct lines of the baskets, and the work that their common items' pairs will be.
SELECT
    coalesce(sum(size), 0) AS lines,
    coalesce(sum(common * (common - 1)), 0) AS ordered_pairs,
    coalesce(max(common), 0) AS largest
FROM (SELECT size, CAST({{ fn.length("items") }} AS BIGINT) AS common FROM {{ baskets }}) AS sizes
