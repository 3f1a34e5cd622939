-- One row per rule, with Fisher's one-sided p: the chance of so large an overlap if the sides were unrelated.
-- The tail away from the mean is summed, as far as its terms matter; below the mean, that is the complement.
{% from "association/macros.sql" import ln_factorial, overlap_variance with context %}
WITH tails AS (
    SELECT
        n, a, c, ac,
        ac * n > a * c AS is_upper,
        CAST(ceil(8 * sqrt({{ overlap_variance("a", "c", "n") }})) AS BIGINT) + 20 AS reach,
        {{ ln_factorial("a") }} + {{ ln_factorial("(n - a)") }}
        + {{ ln_factorial("c") }} + {{ ln_factorial("(n - c)") }} - {{ ln_factorial("n") }} AS ln_margins
    FROM (SELECT DISTINCT n, a, c, ac FROM {{ rules }} AS rules) AS tables
    {{ fn.computed_once() }}
),

terms AS (
    SELECT
        n, a, c, ac, is_upper, ln_margins,
        {{ fn.series(
            "CASE WHEN is_upper THEN ac ELSE greatest(0, a + c - n, ac - reach) END",
            "CASE WHEN is_upper THEN least(a, c, ac + reach) ELSE ac END") }} AS x
    FROM tails
),

sums AS (
    SELECT
        n, a, c, ac, is_upper,
        sum(CASE WHEN is_upper OR x < ac THEN exp(greatest(-700, ln_margins
            - {{ ln_factorial("x") }} - {{ ln_factorial("(a - x)") }}
            - {{ ln_factorial("(c - x)") }} - {{ ln_factorial("(n - a - c + x)") }}
        )) ELSE 0 END) AS tail
    FROM terms
    GROUP BY n, a, c, ac, is_upper
)

SELECT rule.*, CASE WHEN is_upper THEN least(tail, 1) ELSE 1 - tail END AS fisher_p
FROM {{ rules }} AS rule
JOIN sums ON sums.n = rule.n AND sums.a = rule.a AND sums.c = rule.c AND sums.ac = rule.ac
