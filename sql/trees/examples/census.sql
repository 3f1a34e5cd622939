-- One row: how many rows can be learned from, the target's range, and how even the weights are.
SELECT
    count(*) AS row_count,
    count(y) AS labelled,
    count(CASE WHEN w > 0 THEN y END) AS usable,
{% if is_number %}
    min(y) AS low, max(y) AS high, avg(y) AS mean,
{% else %}
    0 AS low, 0 AS high, 0 AS mean,
{% endif %}
{% if w %}
    min(w) AS lightest,
    -- Kish's effective sample size, as a share of the rows
    power(avg(nullif(w, 0)), 2) / avg(nullif(w * w, 0)) AS evenness
{% else %}
    1 AS lightest, 1 AS evenness
{% endif %}
FROM (SELECT {{ y }} AS y, {{ w or 1 }} AS w FROM {{ rows }} AS source) AS examples
