-- One row: whether a column holds only plain numbers, each of them always spelled in the same way.
SELECT
    bool_and(regexp_full_match(value, '-?(0|[1-9]\d*)(\.\d+)?'))
    AND count(*) = count(DISTINCT CASE WHEN contains(value, '.') THEN rtrim(rtrim(value, '0'), '.') ELSE value END)
FROM (SELECT DISTINCT {{ column }} AS value FROM {{ cleaned }})
WHERE lower(value) NOT IN ({{ marks }})
