-- One row: the items in training.
SELECT count(*) FROM {{ items }} WHERE users > 0
