-- One row per row and attribute, as the item column=value; NULL where the value is missing.
{% import "sources/layouts/cut.sql" as cut with context %}
{% set items %}

{% for column, prefix, ranges in attributes %}
    {% if ranges %}
    CASE
        WHEN NOT {{ fn.is_present(column, column.kind) }} THEN NULL
        {% for highest, label in ranges %}
        WHEN {{ cut.value(column) }} <= {{ highest }} THEN {{ label }}
        {% endfor %}
    END{{ "," if not loop.last }}
    {% else %}
    CASE WHEN {{ fn.is_present(column, column.kind) }} THEN {{ prefix }} || trim({{ fn.exact_text(column) }}) END{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
{% endset %}
SELECT {{ keep }}, {{ fn.unnest(fn.list_of(items)) }} AS item
FROM {{ raw }} AS raw
