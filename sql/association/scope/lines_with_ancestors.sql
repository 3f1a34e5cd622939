-- One row per line, and one more for each group that its item belongs to.
SELECT {{ others }}, {{ fn.exact_text("item") }} AS item, TRUE AS is_product
FROM {{ lines }} AS lines
UNION ALL
SELECT {{ others }}, ancestry.ancestor, FALSE
FROM {{ lines }} AS lines
JOIN {{ ancestry }} AS ancestry ON ancestry.item = {{ fn.exact_text("lines.item") }}
