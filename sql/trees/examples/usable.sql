-- One row per row that can be learned from, with its class as a number.
SELECT
    {{ columns }},
    {{ class_number or "y" }} AS y{{ ", w" if w }}{{ ", g" if group }}
FROM (
    SELECT {{ columns }}, {{ y }} AS y{% if w %}, {{ w }} AS w{% endif %}{% if group %}, {{ group }} AS g{% endif %}

    FROM {{ rows }} AS source
) AS examples
{% if not is_whole %}
WHERE y IS NOT NULL{{ " AND w > 0" if w }}
{% endif %}
