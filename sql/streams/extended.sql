-- One row per basket and itemset in it that is made of two shorter ones which differ in their last item.
{% from "streams/macros.sql" import same_items %}
SELECT a.*, b.item_{{ size - 1 }} AS item_{{ size }}
FROM {{ holders }} AS a
JOIN {{ holders }} AS b
  ON {% for column in key %}a.{{ column }} = b.{{ column }} AND {% endfor %}{{ same_items(size - 2, "a", "b") ~ " AND " if size > 2 }}a.item_{{ size - 1 }} < b.item_{{ size - 1 }}
