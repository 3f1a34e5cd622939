-- One row per member, in the cluster that fits it best. On a tie it stays, or else takes the first.
{% set costs_by_cluster = clusters | each("cost_%s") %}
SELECT member, cluster, CASE WHEN cluster = earlier THEN 0 ELSE 1 END AS has_moved
FROM (
    SELECT
        fits.member,
        own.cluster AS earlier,
        CASE least({{ costs_by_cluster }}, {{ costs_by_cluster[0] }})
            WHEN CASE own.cluster{% for cluster in clusters %} WHEN {{ cluster }} THEN cost_{{ cluster }}{% endfor %} END THEN own.cluster
{% for cluster in clusters %}
            WHEN cost_{{ cluster }} THEN {{ cluster }}
{% endfor %}
        END AS cluster
    FROM (
        SELECT
            profiles.member
{% for cluster in clusters %}
            , sum(profiles.n * costs.per_row_{{ cluster }} + profiles.total * costs.per_weight_{{ cluster }}) AS cost_{{ cluster }}
{% endfor %}
        FROM {{ profiles }} AS profiles
        JOIN {{ costs }} AS costs ON costs.feature = profiles.feature
        GROUP BY profiles.member
    ) AS fits
    JOIN {{ members }} AS own ON own.member = fits.member
) AS chosen
