-- One row per rule, with the change in its confidence if that is significant, and else in the likelier measure.
-- The interval is Newcombe's, from Wilson's interval on each side.
{% from "association/macros.sql" import wilson with context %}
{% from "association/compare/trials.sql" import trials %}
SELECT
    rule_id,
    antecedent,
    consequent,{{ " antecedent_names, consequent_names," if names }}
    CASE WHEN q_value > {{ level }} THEN 'unchanged' WHEN share_after > share_before THEN 'rose' ELSE 'fell' END AS direction,
    measure,
    share_after - share_before AS change,
    share_after - share_before - sqrt(power(share_after - low_after, 2) + power(high_before - share_before, 2)) AS change_low,
    share_after - share_before + sqrt(power(high_after - share_after, 2) + power(share_before - low_before, 2)) AS change_high,
    q_value,
    count_before,
    count_after,
    antecedent_before,
    antecedent_after,
    {{ fn.ratio("count_before", "antecedent_before") }} AS confidence_before,
    {{ fn.ratio("count_after", "antecedent_after") }} AS confidence_after,
    {{ fn.ratio("count_before", totals[0]) }} AS support_before,
    {{ fn.ratio("count_after", totals[1]) }} AS support_after
FROM (
    SELECT
        trial.*,
{% for side in ["before", "after"] %}
        {{ fn.ratio("count_" ~ side, "of_" ~ side) }} AS share_{{ side }},
        {{ wilson("count_" ~ side, "of_" ~ side, "-") }} AS low_{{ side }},
        {{ wilson("count_" ~ side, "of_" ~ side, "+") }} AS high_{{ side }},
{% endfor %}
        coalesce(q.q_value, 1) AS q_value,
        row_number() OVER (
            PARTITION BY trial.rule_id
            ORDER BY greatest(coalesce(q.q_value, 1), {{ level }}), trial.measure
        ) AS preference
    FROM {{ trials(rules, totals) }} AS trial
    LEFT JOIN {{ q_values }} AS q ON q.rule_id = trial.rule_id AND q.measure = trial.measure
    WHERE of_before > 0 AND of_after > 0
) AS tested
WHERE preference = 1 AND q_value <= {{ most }}
