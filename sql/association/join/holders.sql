-- One row per basket that holds an itemset of {{ size }} items that has candidates.
SELECT itemset.id, {% for column in key %}holder.{{ column }}{{ ", " if not loop.last }}{% endfor %}

{% if holders %}
FROM {{ holders }} AS holder
JOIN {{ itemsets }} AS itemset ON itemset.parent = holder.id
{% else %}
FROM {{ base }} AS holder
JOIN {{ itemsets }} AS itemset ON itemset.parent = holder.item
{% endif %}
JOIN {{ base }} AS line ON {% for column in key %}line.{{ column }} = holder.{{ column }} AND {% endfor %}line.item = itemset.item
