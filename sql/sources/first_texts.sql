-- One row for each of a column's first values.
SELECT {{ fn.as_text(column) }} FROM {{ relation }} LIMIT {{ rows }}
