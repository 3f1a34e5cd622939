-- One row per candidate of {{ size + 1 }} items: two frequent itemsets that differ in their last item,
-- kept only if its other subsets are frequent too (downward closure).
SELECT p.id AS parent, q.item, p.item_1
FROM {{ level }} AS p
JOIN {{ level }} AS q ON q.parent = p.parent AND q.item < p.item
{% for left_out in checked %}
{% set alias = "without_%s" % left_out %}
JOIN {{ level }} AS {{ alias }}
  ON {% for i in range(1, size + 1) if i != left_out %}{{ alias }}.item_{{ loop.index }} = p.item_{{ i }} AND {% endfor %}{{ alias }}.item = q.item
{% endfor %}
