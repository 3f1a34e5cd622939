-- One row per row and item column: the item's name if the basket has it, or else NULL.
{% set items %}

{% for column, name in flags %}
    {% if column.kind == Kind.BOOLEAN %}
    CASE WHEN {{ column }} THEN {{ name }} END{{ "," if not loop.last }}
    {% elif column.kind.is_number %}
    CASE WHEN {{ column }} > 0 AND {{ fn.is_present(column, column.kind) }} THEN {{ name }} END{{ "," if not loop.last }}
    {% else %}
        {% set text = fn.as_text(column) %}
    CASE WHEN {{ text }} <> '0' AND {{ fn.matches(text, yes) }} THEN {{ name }} END{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
{% endset %}
SELECT {{ keep }}, {{ fn.unnest(fn.list_of(items)) }} AS item
FROM {{ raw }} AS raw
