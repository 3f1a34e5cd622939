-- One row per element of a row's list.
{% if column.kind == Kind.LIST %}
SELECT {{ keep }}, {{ fn.unnest(column) }} AS item
{% else %}
{% set text = fn.trimmed(fn.as_text(column)) %}
{% set items %}

    CASE
        WHEN {{ text }} LIKE '[%]' THEN coalesce({{ fn.json_items(text) }}, {{ fn.list_of(text) }})
        WHEN {{ text }} <> 'null' THEN {{ fn.list_of(text) }}
    END
{% endset %}
SELECT {{ keep }}, {{ fn.unnest(items) }} AS item
{% endif %}
FROM {{ raw }} AS raw
