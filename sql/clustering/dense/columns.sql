-- One row per row of the source, with its values worked out.
SELECT
{% for name, value in columns %}
    {{ value }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
{% if rows %}
FROM {{ rows }} AS source{{ fn.computed_once() if is_costly else "" }}
{% endif %}
