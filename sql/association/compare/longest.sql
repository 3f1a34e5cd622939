-- One row: the most items in a rule.
SELECT max(size) FROM {{ rules }}
