-- One row per tracked itemset of {{ size }} items: the known ones, and then those that are newly found.
{% set places = range(1, size + 1) | list %}
{% if known %}
SELECT id, parent, item, {{ places | each("item_%s") }}, FALSE AS is_new FROM {{ known }} AS known
UNION ALL
{% endif %}
SELECT
{% if size == 1 %}
    CAST(found.item_1 AS BIGINT) AS id,
    CAST(0 AS BIGINT) AS parent,
{% else %}
    {{ last_id }} + row_number() OVER (ORDER BY parent.id, found.item_{{ size }}) AS id,
    parent.id AS parent,
{% endif %}
    found.item_{{ size }} AS item,
    {{ places | each("found.item_%s") }},
    TRUE AS is_new
FROM (
    SELECT {% for place in places %}{{ fn.element_at("ids", size + 1 - place) }} AS item_{{ place }}{{ ", " if not loop.last }}{% endfor %}

    FROM (
        SELECT {{ fn.sorted_list(places | each("number_%s.lasting_id")) }} AS ids
        FROM {{ level }} AS itemset
{% for place in places %}
        JOIN {{ numbers }} AS number_{{ place }} ON number_{{ place }}.id = itemset.item_{{ place }}
{% endfor %}
        {{ fn.computed_once() }}
    ) AS renumbered
) AS found
{% if size > 1 %}
JOIN {{ parents }} AS parent ON {{ places[:-1] | each("parent.item_%s = found.item_%s") | join(" AND ") }}
{% endif %}
{% if known %}
WHERE NOT EXISTS (SELECT 1 FROM {{ known }} AS known WHERE {{ places | each("known.item_%s = found.item_%s") | join(" AND ") }})
{% endif %}
