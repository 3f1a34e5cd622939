-- One row per user and item of their group's list, far enough down that enough are new to them.
SELECT reach.u, list.i, list.score{{ " + coalesce(of_user.bias, 0)" if biases }} AS score, list.because, list.place AS list_place
FROM (
    SELECT members.u, members.grp, {{ fn.series(1, "%s + coalesce(have.items, 0)" % top) }} AS place
    FROM {{ members }} AS members
    LEFT JOIN (SELECT u, count(*) AS items FROM {{ owned }} AS owned GROUP BY u) AS have ON have.u = members.u
) AS reach
JOIN {{ lists }} AS list ON list.grp = reach.grp AND list.place = reach.place
{% if biases %}
LEFT JOIN {{ biases.users }} AS of_user ON of_user.u = reach.u
{% endif %}
