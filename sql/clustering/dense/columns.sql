-- One row per row of the source, with its values worked out.
SELECT
{% for name, value in columns %}
    {{ value }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS source_row {{ fn.computed_once() if is_costly else "" }}
