-- One row per example, with each feature as a code: its bin, its category's number, or its exact value.
SELECT
{% for column, code in codes %}
    {{ code }} AS {{ column }},
{% endfor %}
    {{ y }} AS y{{ ", w" if is_weighted }}
FROM (
    SELECT
{% for value in values %}
        {{ value }} AS x{{ loop.index0 }},
{% endfor %}
        y{{ ", w" if is_weighted }}
    FROM {{ rows }} AS examples
    {{ fn.computed_once() }}
) AS examples
{% for number, dictionary in dictionaries %}
LEFT JOIN {{ dictionary }} AS d{{ number }} ON {{ fn.exact_text("d%d.category" % number) }} = x{{ number }}
{% endfor %}
