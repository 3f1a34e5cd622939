-- One row per segment: the root of its own itemsets, with its baskets and its threshold.
SELECT
    -row_number() OVER (ORDER BY segment) AS id,
    segment,
    count(*) AS baskets,
    greatest({{ min_count }}, {{ fn.quotient("count(*) * %s + %s" % (support.numerator, support.denominator - 1), support.denominator) }}) AS min_count
FROM (SELECT DISTINCT {{ fn.as_key(segment, segment.kind) }} AS segment, {{ key }} FROM {{ lines }} AS lines) AS baskets
WHERE segment IS NOT NULL
GROUP BY segment
