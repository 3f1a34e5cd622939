-- One row per line, and one more for each group that it is in: by its own columns, or by a lookup of its item.
SELECT {{ others }}, {{ fn.label("item", item_kind) }} AS item, TRUE AS is_product
FROM {{ lines }} AS lines
{% for column in own_columns %}
UNION ALL
SELECT {{ others }}, {{ fn.exact_text("%s || %s" % (prefixes[loop.index0], fn.label(column, column.kind))) }}, FALSE
FROM {{ lines }} AS lines
WHERE {{ fn.is_present(column, column.kind) }}
{% else %}
UNION ALL
SELECT {{ others }}, ancestry.ancestor, FALSE
FROM {{ lines }} AS lines
JOIN {{ ancestry }} AS ancestry ON ancestry.item = {{ fn.label("lines.item", item_kind) }}
{% endfor %}
