-- One row per itemset, with its items' labels in a sorted list.
{% for level in levels %}
{% set places = range(1, loop.index + 1) | list %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT
    itemset.id,
    {{ fn.sorted_list(places | each("label_%s.item")) }} AS items,
{% if names %}
    {{ fn.sorted_by(places | each("label_%s.item"), places | each("label_%s.name")) }} AS names,
{% endif %}
    {{ loop.index }} AS size,
{% if with_digests %}
    {{ places | each("label_%s.left_digest") | join(" + ") }} AS left_digest,
    {{ places | each("label_%s.right_digest") | join(" + ") }} AS right_digest,
{% endif %}
    itemset.baskets{{ ", itemset.root" if roots }}
FROM {{ level }} AS itemset
{% for place in places %}
JOIN {{ labels }} AS label_{{ place }} ON label_{{ place }}.id = itemset.item_{{ place }}
{% endfor %}
{% endfor %}
