-- One row per basket or customer and item of a rule that it has, with the baskets that hold it.
SELECT {{ unit }}, item, count(*) AS baskets
FROM (
    SELECT DISTINCT
{% for column in key + (unit if unit != key else []) %}
        {{ fn.as_key(column, column.kind) }} AS {{ column }},
{% endfor %}
        {{ fn.label("item", item_kind) }} AS item
    FROM {{ lines }} AS lines
    WHERE {{ fn.label("item", item_kind) }} IN (SELECT item FROM {{ rule_items }})
      AND {{ fn.is_present(unit[0], unit[0].kind) }}
) AS lines
GROUP BY {{ unit }}, item
