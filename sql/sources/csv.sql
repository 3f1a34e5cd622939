-- One row per line of the CSV files, every value as text.
SELECT *
FROM read_csv([{{ paths }}], header = true, all_varchar = true, union_by_name = true, comment = '', skip = 0)
