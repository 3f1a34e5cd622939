-- One row per row and feature. Its repeats add up where absent means zero, and are averaged otherwise.
SELECT row_key, feature, {{ "avg" if is_unknown else "sum" if has_values else "max" }}(amount) AS amount
FROM (
    SELECT
        {{ fn.as_key(row, row.kind) }} AS row_key,
        CASE WHEN {{ fn.is_present(feature, feature.kind) }}
            THEN {{ fn.label(feature, feature.kind) if as_labels else fn.as_key(feature, feature.kind) }}
        END AS feature,
        {{ amount }} AS amount
    FROM {{ lines }} AS lines
    WHERE {{ fn.is_present(row, row.kind) }}
) AS lines
GROUP BY row_key, feature
