-- One row per test that could be significant, with its p multiplied by the tests in its family, as a logarithm.
SELECT *
FROM (
    SELECT
        tested.*,
        CASE {{ size }}{% for size, ln_tests in families %} WHEN {{ size }} THEN {{ ln_tests }}{% endfor %} END AS ln_tests
    FROM {{ tests }} AS tested
) AS weighted
WHERE ln_p + ln_tests < {{ ln_most }}
