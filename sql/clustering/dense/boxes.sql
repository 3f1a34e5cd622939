-- One row per point, with the box of the tree that it falls in, and its sum of squares.
{% macro descend(node, margin) %}
{% if node is number %}
{{ node }}
{%- else %}
CASE WHEN {{ values[node.dimension] }} <= {{ node.threshold }}
{{ margin }}    THEN {{ descend(node.low, margin + "    ") }}
{{ margin }}    ELSE {{ descend(node.high, margin + "    ") }}
{{ margin }}END
{%- endif %}
{% endmacro %}
SELECT
    {{ coordinates }},
    {{ descend(tree, "    ") }} AS place,
    {{ values | each("%s * %s") | join(" + ") }} AS distance
FROM {{ points }} AS points {{ fn.computed_once() }}
