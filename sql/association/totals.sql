-- One row: how many baskets there are{{ ", and how many of them make an itemset frequent" if support }}.
SELECT
{% if support %}
    {{ fn.quotient("count(*) * %s + %s" % (support.numerator, support.denominator - 1), support.denominator) }} AS min_count,
{% endif %}
    count(*) AS baskets
FROM (SELECT DISTINCT {{ key }} FROM {{ lines }}) AS baskets
