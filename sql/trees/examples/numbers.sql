-- One row per sampled row, with its numbers. A missing one is NaN.
SELECT
{% for value in values %}
    coalesce({{ value }}, {{ missing }}) AS x{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ drawn }}
WHERE ticket < {{ below }}
