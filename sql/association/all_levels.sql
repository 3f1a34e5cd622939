-- One row per frequent itemset, of any size.
{% for level in levels %}
{{ "UNION ALL " if not loop.first }}SELECT id, baskets{{ ", root" if roots }} FROM {{ level }}
{% endfor %}
