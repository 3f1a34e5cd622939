-- One row per item on a line of the files.
SELECT basket, trim(unnest(string_split({{ "line, ','" if by_comma else "trim(line), ' '" }}))) AS item
FROM (
    SELECT row_number() OVER () AS basket, line
    FROM read_csv([{{ paths }}], columns = {'line': 'VARCHAR'}, delim = chr(1), quote = '', auto_detect = false)
)
