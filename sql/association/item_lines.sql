-- One row, if there are that many items: the lines of the item with this number.
SELECT lines FROM {{ items }} WHERE id = {{ id }}
