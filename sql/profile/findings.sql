-- One row per finding.
SELECT
    {{ fn.exact_text("column_name") }} AS column_name,
    {{ fn.exact_text("finding") }} AS finding,
    row_count,
    {{ fn.exact_text("example") }} AS example,
    {{ fn.exact_text("detail") }} AS detail,
    fix
FROM {{ findings }} AS findings
