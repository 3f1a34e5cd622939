-- One row per basket that holds a needed itemset, with its customer and the value of the itemset's lines.
SELECT
    itemset.id,
    {{ key | each("holder.%s") }}{{ ", holder.customer" if customer }}{{ ", holder.revenue + line.revenue AS revenue" if value }}
FROM {{ holders or lines }} AS holder
JOIN {{ needed }} AS itemset ON itemset.parent = holder.{{ "id" if holders else "item" }}
JOIN {{ lines }} AS line ON {{ key | each("line.%s = holder.%s") | join(" AND ") }} AND line.item = itemset.item
