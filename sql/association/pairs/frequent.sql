-- One row per counted pair that shares enough baskets.
SELECT parent, item, baskets FROM {{ counts }} AS counts WHERE baskets >= {{ min_count }}
