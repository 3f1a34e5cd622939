-- One row per pane and item of the batch.
{% if is_one_pane %}
SELECT CAST(0 AS BIGINT) AS pane, FALSE AS is_open, item AS item_1, {{ count }} AS baskets
FROM {{ members }} AS members
GROUP BY item
{% else %}
SELECT pane, is_open, item AS item_1, {{ count }} AS baskets
FROM {{ members }} AS members
GROUP BY pane, is_open, item
{% endif %}
