-- One row: the most digits before and after the point in a column of numbers. NaN and Infinity count as 99.
SELECT
    coalesce(max(CASE WHEN regexp_matches(number, '[NI]') THEN 99 ELSE len(split_part(number, '.', 1)) END), 0),
    coalesce(max(len(split_part(number, '.', 2))), 0)
FROM (SELECT unnest(regexp_extract_all({{ column }}, '[0-9.]+|NaN|Infinity')) AS number FROM (
{{ text }}
))
