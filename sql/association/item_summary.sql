-- One row: the items and their lines, in all and for those with at least min_count lines.
SELECT
    count(*) AS items,
    coalesce(sum(all_lines), 0) AS lines,
    count(CASE WHEN lines >= {{ min_count }} THEN 1 END) AS common_items,
    coalesce(sum(CASE WHEN lines >= {{ min_count }} THEN lines END), 0) AS common_lines
FROM {{ items }}
