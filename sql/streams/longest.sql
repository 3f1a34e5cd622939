-- One row: the key of a basket of this size.
SELECT {{ key }} FROM {{ baskets }} AS baskets WHERE size = {{ size }} ORDER BY {{ key }} LIMIT 1
