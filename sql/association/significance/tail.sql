-- One row per row given, with ln_p: the logarithm of the chance of at least its `excess`.
-- The tail is that of a Poisson count with the same variance, which is right when little is expected
-- and becomes the normal tail when much is. z is its saddle-point (Barndorff-Nielsen) deviate.
-- The normal tail itself is Abramowitz and Stegun's 26.2.17, and from 3 on Laplace's continued fraction.
{% set t = "(1 + 0.2316419 * abs(z))" %}
{% set near %}
exp(-z * z / 2) * 0.3989422804014327
        * (0.319381530 + (-0.356563782 + (1.781477937 + (-1.821255978 + 1.330274429 / {{ t }}) / {{ t }}) / {{ t }}) / {{ t }}) / {{ t }}
{%- endset %}
SELECT
    {{ kept }},
    CASE
        WHEN z < -8 THEN 0
        WHEN z < 0 THEN ln(1 - {{ near }})
        WHEN z < 3 THEN ln({{ near }})
        ELSE -z * z / 2 - 0.9189385332046728 - ln({% for k in range(1, 10) %}z + {{ k }} / ({% endfor %}z{{ ")" * 9 }})
    END AS ln_p
FROM (
    SELECT
        rooted.*,
        CASE
            WHEN variance <= 0 THEN -9
            WHEN root_deviance IS NULL THEN (excess - 0.5) / sqrt(variance)
            ELSE root_deviance + ln(excess / sqrt(variance + excess) / root_deviance) / root_deviance
        END AS z
    FROM (
        SELECT
            given.*,
            CASE WHEN variance > 0 AND excess > sqrt(variance)
                THEN sqrt(2 * ((variance + excess) * ln(1 + excess / variance) - excess))
            END AS root_deviance
        FROM {{ rows }} AS given
        {{ fn.computed_once() }}
    ) AS rooted
    {{ fn.computed_once() }}
) AS deviates
