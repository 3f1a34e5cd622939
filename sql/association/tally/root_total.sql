-- One row: all the baskets of the root that the outer query is on.
{% if roots %}
SELECT max(roots.baskets) FROM {{ roots }} AS roots WHERE roots.id = counts.id
{% else %}
SELECT {{ total }}
{% endif %}
