{# One row per rule and measure, with the baskets that the measure is a share of on each side. #}
{% macro trials(rules, totals) -%}
(
    SELECT rule.*, 'confidence' AS measure, antecedent_before AS of_before, antecedent_after AS of_after
    FROM {{ rules }} AS rule
    UNION ALL
    SELECT rule.*, 'support', CAST({{ totals[0] }} AS BIGINT), CAST({{ totals[1] }} AS BIGINT)
    FROM {{ rules }} AS rule
)
{%- endmacro %}
