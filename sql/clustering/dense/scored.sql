-- One row per row of the source, with its cluster.
SELECT
{% for alias, name in kept %}
    {{ "%s AS %s" % (alias, name) if name else fn.row_fields(alias) }},
{% endfor %}
    {{ fn.element_at(fn.list_of(numbers), "place") }} AS cluster
FROM {{ placed }} AS placed
