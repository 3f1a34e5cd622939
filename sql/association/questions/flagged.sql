-- One row per basket, with its size and whether it holds each side of a rule.
SELECT
    {{ key | each("lines.%s") }},
{% for _, count in sides %}
    CASE WHEN count(DISTINCT side_{{ loop.index }}.item) = {{ count }} THEN 1 ELSE 0 END AS has_{{ "antecedent" if loop.first else "consequent" }},
{% endfor %}
    count(DISTINCT {{ "CASE WHEN is_product THEN lines.item END" if has_ancestors else "lines.item" }}) AS size
FROM {{ lines }} AS lines
{% for chosen, _ in sides %}
LEFT JOIN {{ chosen }} AS side_{{ loop.index }} ON side_{{ loop.index }}.item = lines.item
{% endfor %}
GROUP BY {{ key | each("lines.%s") }}
