-- One row per frequent itemset of {{ size }} items: a frequent itemset of {{ size - 1 }} (its parent) and one more item.
SELECT
    {{ first_id }} + row_number() OVER (ORDER BY counts.parent, counts.item) AS id,
    parent.id AS parent,
    counts.item,
    {% for i in range(1, size) %}parent.item_{{ i }}, {% endfor %}counts.item AS item_{{ size }},
{% if roots %}
    parent.root,
    parent.min_count,
{% endif %}
    CAST(counts.baskets AS BIGINT) AS baskets,
    counts.baskets = parent.baskets AS is_implied
FROM {{ counts }} AS counts
JOIN {{ parents }} AS parent ON parent.id = counts.parent
WHERE counts.baskets >= {{ min_count }}{{ " AND counts.baskets >= parent.min_count" if roots }}
