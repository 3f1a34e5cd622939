-- One row per rule of either side.
SELECT * FROM {{ tables[0] }}
UNION ALL
SELECT * FROM {{ tables[1] }} AS after_rules
WHERE NOT EXISTS (SELECT 1 FROM {{ tables[0] }} AS before_rules WHERE before_rules.rule_id = after_rules.rule_id)
