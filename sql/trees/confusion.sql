-- One row per group, actual class and predicted class.
SELECT {{ "g" if has_group else "NULL AS g" }}, count(*) AS row_count, y, prediction, {{ fn.as_float("sum(%s)" % w) }} AS weight
FROM {{ scored }} AS scored
GROUP BY {{ "g, " if has_group }}y, prediction
