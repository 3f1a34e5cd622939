-- One row: how many members moved.
SELECT coalesce(sum(has_moved), 0) FROM {{ members }}
