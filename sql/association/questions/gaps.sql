-- One row per rule and basket or customer that has all of its left side, and not all of its right.
-- A customer's `baskets` are those with the left side's item that they bought least often.
WITH sizes AS (
    SELECT
        rule_id,
        count(CASE WHEN side = 'antecedent' THEN 1 END) AS left_items,
        count(CASE WHEN side = 'consequent' THEN 1 END) AS right_items
    FROM {{ rule_items }}
    GROUP BY rule_id
)
SELECT
    {{ "rule.rule_id," if with_rule }}
    {% for column, name in unit %}owned.{{ column }} AS {{ name }}{{ ", " if not loop.last }}{% endfor %}
    {{- ", min(CASE WHEN rule.side = 'antecedent' THEN owned.baskets END) AS baskets" if per_customer }}
FROM {{ owned }} AS owned
JOIN {{ rule_items }} AS rule ON rule.item = owned.item
JOIN sizes ON sizes.rule_id = rule.rule_id
GROUP BY rule.rule_id, left_items, right_items{% for column, _ in unit %}, owned.{{ column }}{% endfor %}

HAVING count(CASE WHEN rule.side = 'antecedent' THEN 1 END) = left_items
   AND count(CASE WHEN rule.side = 'consequent' THEN 1 END) < right_items
