-- One row per item on a line of the files. The lines that have any are numbered from 1.
SELECT basket, item
FROM (
    SELECT basket, unnest(items) AS item
    FROM (
        SELECT row_number() OVER () AS basket, items
        FROM (
{% for path, separator, skip in scans %}
    {% if not loop.first %}
            UNION ALL
    {% endif %}
            SELECT string_split({{ "replace(line, chr(9), ' ')" if has_tabs else "line" }}, {{ separator }}) AS items
            FROM read_csv(
                {{ path }}, columns = {'line': 'VARCHAR'}, delim = chr(30), skip = {{ skip }},
                quote = '{{ '"' if is_tidy }}', escape = '{{ '"' if is_tidy }}',
                header = false, auto_detect = false, hive_partitioning = false
            )
            WHERE (line >= '0' AND line < ';' OR trim(line, {{ separator }} || ' ' || chr(9) || chr(26)) <> '')
    {% if may_quote %}
              AND CASE WHEN contains(line, '"') THEN error('sqlmine: untidy') ELSE TRUE END
    {% endif %}
{% endfor %}
        )
    )
)
WHERE item >= '!' OR trim(item, ' ' || chr(9)) <> ''
