-- One row per pane of the batch. Its itemsets of two items or more are kept only above a floor: half the error allowed.
{% set half = "sum(%s) * %s / %s / 2" % (weight, tolerance.numerator, tolerance.denominator) %}
SELECT
    pane,
    is_open,
    CAST(sum({{ weight }}) AS {{ count_type }}) AS baskets,
    CAST({{ half if is_damped else "floor(%s)" % half }} AS {{ count_type }}) AS floor_count
FROM {{ rows }} AS counted
GROUP BY pane, is_open
