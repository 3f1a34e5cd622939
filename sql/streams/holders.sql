-- One row per basket and itemset in it that is above its pane's floor.
{% from "streams/macros.sql" import same_items, same_pane %}
SELECT held.*
FROM {{ held }} AS held
JOIN (
    SELECT level.*
    FROM {{ level }} AS level
    JOIN {{ totals }} AS totals ON {{ same_pane("totals", "level") }}
    WHERE level.baskets > totals.floor_count
) AS common ON {{ same_pane("common", "held") }} AND {{ same_items(size, "common", "held") }}
