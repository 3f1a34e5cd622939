-- One row per item of a side of several: that item and the other side, compared among the baskets
-- that hold the rest of its own side. Rules that cannot be significant anyway are skipped.
{% for side in sides %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT
    rule.itemset, rule.consequent, rule.is_plain,
    rule.itemset AS both_id, rule.{{ side }} AS left_id, others.subset AS right_id, rest.subset AS among_id
FROM {{ rules }} AS rule
JOIN {{ links }} AS rest ON rest.itemset = rule.{{ side }}
JOIN {{ links }} AS others ON others.itemset = rule.itemset AND others.item = rest.item
{% endfor %}
