-- One row per basket and item, as an itemset of one.
SELECT {{ key }}, pane, is_open, weight, item AS item_1 FROM {{ members }} AS members
