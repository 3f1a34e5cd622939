-- One row: the batch's baskets to count, its last place and time, and whether baskets lie across each other.
{% set is_kept = "size <= %s" % most if most else "TRUE" %}
SELECT
    count(CASE WHEN {{ is_kept }} THEN 1 END) AS baskets,
    {{ fn.as_text("max(last_place)") }} AS last_place,
    max(CASE WHEN {{ is_kept }} THEN moment END) AS latest,
    max(CASE WHEN {{ is_kept }} THEN size END) AS longest,
    {{ "sum(last_place - first_place + 1) > max(last_place) - min(first_place) + 1" if may_mix else "FALSE" }} AS is_mixed,
    count(*) AS with_giants
FROM {{ baskets }} AS baskets
