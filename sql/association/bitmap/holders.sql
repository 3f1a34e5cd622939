-- One row per block of the bitmap of a wanted itemset of {{ size }} items. Most empty blocks are left out.
{% from "association/bitmap/macros.sql" import overlaps %}
{% set wanted %}
(SELECT id, parent, CAST(item_1 AS BIGINT) * {{ width }} + item AS bitmap FROM {{ itemsets }} AS itemsets)
{%- endset %}
SELECT
    itemset.id,
    base.block,
{% for word in words %}
    {{ "holder.%s & " % word if holders }}base.{{ word }} AS {{ word }}{{ "," if not loop.last }}
{% endfor %}
{% if holders %}
FROM {{ holders }} AS holder
JOIN {{ wanted }} AS itemset ON itemset.parent = holder.id
JOIN {{ base }} AS base ON base.bitmap = itemset.bitmap AND base.block = holder.block
{% if words[1:] %}
WHERE {{ overlaps(words) }}
{% endif %}
{% else %}
FROM {{ base }} AS base
JOIN {{ wanted }} AS itemset ON itemset.bitmap = base.bitmap
{% endif %}
