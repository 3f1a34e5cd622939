-- One row per item of a basket that meets some threshold, by a number for the item.
SELECT {{ key | each("lines.%s") }}, items.id, items.met
FROM {{ lines }} AS lines
JOIN (SELECT item, met, row_number() OVER (ORDER BY item) AS id FROM {{ items }} WHERE met > 0) AS items
  ON items.item = lines.item
