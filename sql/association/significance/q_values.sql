-- One row per test, with its q-value. Every test that could have been made and was not counts as p = 1.
{% if bonferroni %}
SELECT {{ key }}, exp(greatest(-700, least(0, ln_p + ln_tests))) AS q_value
FROM {{ tests }} AS tests
{% else %}
SELECT {{ key }}, exp(greatest(-700, least(0, min(ln_step) OVER (ORDER BY ln_scaled DESC)))) AS q_value
FROM (
    SELECT
        {{ key }},
        ln_p + ln_tests AS ln_scaled,
        ln_p + ln_tests - ln({{ fn.as_float("row_number() OVER (ORDER BY ln_p + ln_tests)") }}) AS ln_step
    FROM {{ tests }} AS tests
) AS ranked
{% endif %}
