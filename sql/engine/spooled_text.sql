-- One row per row that PostgreSQL's COPY wrote, as text.
SELECT *
FROM read_csv(
    {{ path }}, auto_detect = false, header = true, delim = ',', quote = '"', escape = '"', new_line = '\n',
    nullstr = '\N', allow_quoted_nulls = false, hive_partitioning = false, max_line_size = {{ longest }},
    columns = { {% for name in names %}{{ name }}: 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} }
)
