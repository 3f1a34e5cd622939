-- One row per user, numbered, and marked if recommendations are wanted for them.
SELECT CAST(row_number() OVER (ORDER BY user_id) AS INTEGER) AS u, user_id, max(is_named) AS is_wanted
FROM (
    SELECT DISTINCT user_id, {{ 0 if named else 1 }} AS is_named FROM {{ events }} AS events
{% if named %}
    UNION ALL
    SELECT {{ fn.exact_text("user_id") if is_text else "CAST(user_id AS %s)" % type }}, 1 FROM {{ named }} WHERE user_id IS NOT NULL
{% endif %}
) AS users
GROUP BY user_id
