-- One row per feature, numbered from 0, with what to subtract from its values and what to divide them by.
-- Both are rounded to a tiny step, since the last bits of a sum depend on the order of the rows.
{% set spread = "sqrt(variance)" if is_unknown else "sqrt(share * (variance + (1 - share) * mean * mean))" %}
SELECT
    CAST(row_number() OVER (ORDER BY feature) - 1 AS INTEGER) AS dimension,
    feature,
    {{ "coalesce(round(mean / step) * step, low)" if is_unknown else fn.as_float(0) }} AS shift,
    {{ "coalesce(nullif(round(%s / step) * step, 0), 1)" % spread if is_scaled else fn.as_float(1) }} AS unit
FROM (
    SELECT
        feature,
        avg(amount) AS mean,
        min(amount) AS low,
        power(2, floor(ln(nullif({{ "max(amount) - min(amount)" if is_unknown else "max(abs(amount))" }}, 0)) / ln(2)) - 26) AS step,
        {{ "var_pop(amount)" if is_scaled else 0 }} AS variance,
        {{ fn.ratio("count(*)", members) }} AS share
    FROM {{ pairs }} AS pairs
    WHERE feature IS NOT NULL AND amount IS NOT NULL
    GROUP BY feature
) AS features
