-- One row per group: the errors of the model, and of always giving the usual answer.
SELECT
    {{ "g" if has_group else "NULL AS g" }},
    count(*) AS row_count,
    {{ fn.as_float("sum(%s)" % w) }} AS weight,
    sum({{ w }} * (prediction - y)) AS errors,
    sum({{ w }} * (prediction - y) * (prediction - y)) AS squares,
    sum({{ w }} * ({{ usual }} - y)) AS usual_errors,
    sum({{ w }} * ({{ usual }} - y) * ({{ usual }} - y)) AS usual_squares
FROM {{ scored }} AS scored
WHERE prediction IS NOT NULL
{{ "GROUP BY g" if has_group else "HAVING count(*) > 0" }}
