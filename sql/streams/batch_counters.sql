-- One row per pane and itemset. Its true count is from count_low to its surplus plus the pane's slack.
{% from "streams/macros.sql" import items, same_pane %}
{% for level in levels %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT
    level.pane,
    level.is_open,
    {{ loop.index }} AS size,
    {{ fn.list_of(items(loop.index, "level")) }} AS items,
    level.baskets AS count_low,
    level.baskets{{ " - totals.floor_count" if not loop.first }} AS surplus
FROM {{ level }} AS level
    {% if not loop.first %}
JOIN {{ totals }} AS totals ON {{ same_pane("totals", "level") }}
    {% endif %}
{% endfor %}
