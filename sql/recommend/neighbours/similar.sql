-- One row per item and one of its nearest neighbours, with their shrunk cosine in millionths.
{% set scored %}
(
        SELECT
            pairs.source, pairs.target, target.freshness,
            pairs.together / (source.as_source * target.as_target + {{ shrinkage }}) AS similarity
        FROM (
            SELECT parent AS source, item AS target, {{ fn.as_float("baskets") }} AS together FROM {{ pairs }}
            UNION ALL
            SELECT item, parent, {{ fn.as_float("baskets") }} FROM {{ pairs }}
        ) AS pairs
        JOIN {{ norms }} AS source ON source.i = pairs.source
        JOIN {{ norms }} AS target ON target.i = pairs.target
    )
{%- endset %}
{# The nudge keeps a round share such as 0.2 from hanging on the last bit of an engine's power(). #}
SELECT source, target, CAST(floor(1000000 * similarity * freshness + 0.000001) AS BIGINT) + 1 AS similarity
FROM (
    SELECT
        scored.*,
        row_number() OVER (PARTITION BY {{ nearest_to }} ORDER BY similarity DESC, source, target) AS place
    FROM {{ scored }} AS scored
{% if fn.has_nth_largest %}
    JOIN (
        SELECT {{ nearest_to }} AS i, {{ fn.nth_largest("similarity", neighbours) }} AS weakest
        FROM {{ scored }} AS scored
        GROUP BY 1
    ) AS bar ON bar.i = scored.{{ nearest_to }}
    WHERE similarity >= bar.weakest
{% endif %}
) AS ranked
WHERE place <= {{ neighbours }}
