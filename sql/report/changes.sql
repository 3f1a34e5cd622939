-- One row for each of the surest changes in one measure.
SELECT *
FROM {{ rows }}
WHERE measure = {{ measure }} AND direction <> 'unchanged'
ORDER BY q_value, abs(change) DESC, rule_id
LIMIT {{ count }}
