-- One row per newly tracked itemset, with its items from the rarest on.
{% for level in levels %}
{{ "UNION ALL " if not loop.first }}SELECT id, parent, {{ loop.index }} AS size, {{ fn.list_of(range(1, loop.index + 1) | each("CAST(item_%s AS INTEGER)")) }} AS items, item_1
FROM {{ level }} WHERE is_new
{% endfor %}
