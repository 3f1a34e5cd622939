-- One row per pair to score, with the numbers of its user and item where they are known.
{% macro same(table, column) -%}
{% set known, asked = kinds[column] %}
{{ fn.label_beside("%s.%s" % (table, column), known, asked) }} = {{ fn.label_beside("pairs.%s" % column, asked, known) }}
{%- endmacro %}
SELECT pairs.user_id, pairs.item, users.u, items.i
FROM {{ pairs }} AS pairs
LEFT JOIN {{ users }} AS users ON {{ same("users", "user_id") }}
LEFT JOIN {{ items }} AS items ON {{ same("items", "item") }}
