-- One row per word that is kept, numbered from 1. To divide by its unit is to multiply by its
-- inverse document frequency.
SELECT
    CAST(row_number() OVER (ORDER BY feature) AS INTEGER) AS dimension,
    feature,
    {{ fn.as_float(0) }} AS shift,
    1 / (1 + ln({{ fn.ratio(documents + 1, "documents + 1") }})) AS unit
FROM (
    SELECT feature, sum(copies) AS documents
    FROM (SELECT {{ fn.exact_text("word") }} AS feature, copies FROM {{ counts }} AS counts) AS counts
    GROUP BY feature
    HAVING sum(copies) >= {{ fewest }}
    ORDER BY documents DESC, feature
    LIMIT {{ most }}
) AS common
