-- One row per member, in the cluster that fits it best. On a tie it stays.
SELECT member, cluster, has_moved
FROM (
    SELECT
        fits.member, fits.cluster,
        CASE WHEN fits.cluster = own.cluster THEN 0 ELSE 1 END AS has_moved,
        row_number() OVER (
            PARTITION BY fits.member ORDER BY fits.cost, CASE WHEN fits.cluster = own.cluster THEN 0 ELSE 1 END, fits.cluster
        ) AS place
    FROM (
        SELECT profiles.member, costs.cluster, sum(profiles.n * costs.per_row + profiles.total * costs.per_weight) AS cost
        FROM {{ profiles }} AS profiles
        JOIN {{ costs }} AS costs ON costs.feature = profiles.feature
        GROUP BY profiles.member, costs.cluster
    ) AS fits
    JOIN {{ members }} AS own ON own.member = fits.member
) AS ranked
WHERE place = 1
