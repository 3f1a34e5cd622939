-- One row per JSON value, with the wanted keys as columns of text.
SELECT
{% for name, places in columns %}
    coalesce({{ places | each("fields[%s]") }}) AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM (SELECT json_extract_string(json, [{{ paths }}]) AS fields FROM {{ values }})
