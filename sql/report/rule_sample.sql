-- One row for each of a sample of the rules that are, or are not, significant. An id is a digest, so its end is random.
SELECT *
FROM {{ rows }}
WHERE q_value {{ "<=" if is_significant else ">" }} {{ level }}
ORDER BY substr(rule_id, 8)
LIMIT {{ count }}
