-- One row: how many values each column has.
SELECT {{ columns | each("count(%s)") }} FROM {{ relation }} AS source
