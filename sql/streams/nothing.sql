-- No rows, in the columns of a report.
SELECT CAST([] AS VARCHAR[]) AS items, CAST(0 AS {{ count_type }}) AS count_low, count_low AS count_high LIMIT 0
