-- One row per row of the source, with what its leaf says.
SELECT
{% for column in kept %}
    {{ column }},
{% endfor %}
{% for name, by_leaf in outputs %}
    {{ fn.element_at(fn.list_of(by_leaf), "sqlmine_leaf") }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM (
    SELECT *, {{ leaf }} AS sqlmine_leaf
    FROM {{ rows }} AS source
    {{ fn.computed_once() }}
) AS routed
