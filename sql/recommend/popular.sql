-- One row per item in training, in one list for everyone: the {{ "best rated" if by_rating else "most popular" }} first.
{% set score = fn.as_float("%s + of_item.bias" % biases.mean) if biases else fn.ratio("items.users", users) %}
SELECT
    0 AS grp,
    {{ "row_number() OVER (ORDER BY of_item.bias DESC, items.i)" if by_rating else "items.i" }} AS place,
    items.i,
    {{ score }} AS score,
    {{ fn.as_text("'popular'") }} AS because
FROM {{ items }} AS items
{% if biases %}
JOIN {{ biases.items }} AS of_item ON of_item.i = items.i
{% endif %}
WHERE items.users > 0
