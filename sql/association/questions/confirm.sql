-- One row: the baskets that hold every item of the rule.
SELECT count(*) AS count
FROM (
    SELECT {{ key }}
    FROM {{ lines }}
    WHERE {{ fn.label("item", item_kind) }} IN ({{ items }})
    GROUP BY {{ key }}
    HAVING count(*) = {{ items | length }}
) AS baskets
