-- One row per recommendation.
{% from "recommend/scale.sql" import as_rating %}
SELECT users.user_id, CAST(top.place AS INTEGER) AS rank, items.item, {{ as_rating("top.score", scale) if scale else "top.score" }} AS score, top.because
FROM {{ top }} AS top
JOIN {{ items }} AS items ON items.i = top.i
LEFT JOIN {{ users }} AS users ON users.u = top.u
