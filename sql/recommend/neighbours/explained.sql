-- One row per recommendation, with the item of the user's that counted most for it.
SELECT
    best.u, best.place, best.i, best.score,
    CASE WHEN best.strongest < {{ width }} THEN 'well rated' ELSE {{ verb }} || {{ fn.as_text("items.item") }} END AS because
FROM {{ best }} AS best
JOIN {{ items }} AS items ON items.i = best.strongest % {{ width }}
