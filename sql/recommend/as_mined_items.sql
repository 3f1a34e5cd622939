-- One row per item, as association numbers them.
SELECT i AS id, item FROM {{ items }}
