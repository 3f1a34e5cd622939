-- One row: how many decimals of a column would come back changed from a float.
SELECT count(CASE WHEN CAST({{ fn.as_text(fn.as_float(column)) }} AS {{ type }}) <> {{ column }} THEN 1 END)
FROM {{ rows }} AS source
