-- One row per rule and measure: how far the count after is from what an unchanged share would give.
{% from "association/macros.sql" import overlap_mean, overlap_variance with context %}
{% from "association/compare/trials.sql" import trials %}
{% set margins = ["of_after", "(count_before + count_after)", "(of_before + of_after)"] %}
SELECT
    rule_id,
    measure,
    size,
    abs(count_after - {{ overlap_mean(*margins) }}) AS excess,
    {{ overlap_variance(*margins) }} AS variance
FROM {{ trials(rules, totals) }} AS trials
