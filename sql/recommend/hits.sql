-- One row: precision, recall and NDCG, each averaged over the users with a relevant item; and the items recommended.
SELECT
    avg({{ fn.ratio("hits", top) }}),
    avg({{ fn.ratio("hits", "wanted") }}),
    avg(gain / ideal.best_gain),
    (SELECT count(DISTINCT i) FROM {{ recommended }} AS recommended)
FROM (
    SELECT
        relevant.u,
        count(*) AS wanted,
        count(recommended.place) AS hits,
        coalesce(sum(ln({{ fn.as_float(2) }}) / ln({{ fn.as_float("recommended.place + 1") }})), 0) AS gain
    FROM {{ relevant }} AS relevant
    LEFT JOIN {{ recommended }} AS recommended ON recommended.u = relevant.u AND recommended.i = relevant.i
    GROUP BY relevant.u
) AS per_user
JOIN (
    SELECT place, sum(ln({{ fn.as_float(2) }}) / ln({{ fn.as_float("place + 1") }})) OVER (ORDER BY place) AS best_gain
    FROM (SELECT {{ fn.series(1, top) }} AS place) AS places
) AS ideal ON ideal.place = least(wanted, {{ top }})
