-- One row per feature, numbered from 0, with what to subtract from its values and what to divide them by.
SELECT
    CAST(row_number() OVER (ORDER BY feature) - 1 AS INTEGER) AS dimension,
    feature,
    {{ "mean" if is_unknown else fn.as_float(0) }} AS shift,
{% if not is_scaled %}
    {{ fn.as_float(1) }} AS unit
{% elif is_unknown %}
    coalesce(nullif(sqrt(variance), 0), 1) AS unit
{% else %}
    coalesce(nullif(sqrt(share * (variance + (1 - share) * mean * mean)), 0), 1) AS unit
{% endif %}
FROM (
    SELECT
        feature,
        avg(amount) AS mean,
        {{ "var_pop(amount)" if is_scaled else 0 }} AS variance,
        {{ fn.ratio("count(*)", members) }} AS share
    FROM {{ pairs }} AS pairs
    WHERE feature IS NOT NULL AND amount IS NOT NULL
    GROUP BY feature
) AS features
