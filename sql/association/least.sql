-- One row: the least value in a column.
SELECT min({{ column }}) FROM {{ rows }}
