-- One row per candidate: the bits that its parent's bitmap shares with its last item's.
{% from "association/bitmap/macros.sql" import overlaps %}
SELECT
    holder.id AS parent,
    candidate.item,
{% if stratum_blocks %}
    {{ fn.quotient("holder.block", stratum_blocks) }} AS stratum,
{% endif %}
    sum(CAST(
{% for word in words %}
        {{ "+ " if not loop.first }}{{ fn.addend(fn.popcount("holder.%s & base.%s" % (word, word))) }}
{% endfor %}
    AS INTEGER)) AS baskets
FROM {{ holders }} AS holder
JOIN (
    SELECT parent, item, CAST(item_1 AS BIGINT) * {{ width }} + item AS bitmap FROM {{ candidates }}
) AS candidate ON candidate.parent = holder.id
JOIN {{ base }} AS base ON base.bitmap = candidate.bitmap AND base.block = holder.block
{% if is_sparse and words[1:] %}
WHERE {{ overlaps(words) }}
{% endif %}
GROUP BY 1, 2{{ ", 3" if stratum_blocks }}
