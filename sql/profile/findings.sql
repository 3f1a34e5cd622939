-- One row per finding.
SELECT
    {{ fn.exact_text("column_name") }} AS column_name,
    {{ fn.exact_text("finding") }} AS finding,
    CAST(row_count AS BIGINT) AS row_count,
    {{ fn.exact_text("example") }} AS example,
    {{ fn.exact_text("detail") }} AS detail,
    {{ fn.as_text("fix") }} AS fix
FROM (
    VALUES
{% for finding in findings %}
        ({{ finding }}),
{% endfor %}
        ('', '', 0, '', '', '')
) AS findings (column_name, finding, row_count, example, detail, fix)
WHERE finding <> ''
