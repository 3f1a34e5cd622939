-- One row per row of the Parquet files.
SELECT * FROM read_parquet([{{ paths }}], union_by_name = true)
