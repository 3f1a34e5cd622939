-- One row per band of basket sizes, with a rule's counts in it.
{% from "association/macros.sql" import size_band with context %}
SELECT
    size_from, size_to, baskets, antecedent, consequent, together AS count,
    {{ fn.ratio("antecedent * consequent", "baskets") }} AS expected,
    {{ fn.ratio("together * baskets", "antecedent * consequent") }} AS lift
FROM (
    SELECT
        min(size) AS size_from,
        max(size) AS size_to,
        count(*) AS baskets,
        CAST(sum(has_antecedent) AS BIGINT) AS antecedent,
        CAST(sum(has_consequent) AS BIGINT) AS consequent,
        CAST(sum(has_antecedent * has_consequent) AS BIGINT) AS together
    FROM {{ baskets }}
    GROUP BY {{ size_band("size") }}
) AS bands
