-- One row per line of the delimited files, every value as text.
{% for scan, watched in scans %}
{% if not loop.first %}
UNION ALL BY NAME
{% endif %}
SELECT *{% for name, value in scan.constants %}, CAST({{ value }} AS VARCHAR) AS {{ name }}{% endfor %}

FROM read_csv(
    [{{ scan.paths }}],
    columns = {{ "{" }}{{ scan.names | each("%s: 'VARCHAR'") }}{{ "}" }},
    delim = {{ scan.separator }}, quote = '"', escape = '"', skip = {{ scan.skip }},
    header = false, auto_detect = false, hive_partitioning = false
)
{% if is_checked %}
-- A row that may be empty, or a repeated header, needs a closer look.
WHERE CASE
    WHEN {{ watched[0] }} > ' ~' AND {{ watched[0] }} <> {{ scan.first_name }} THEN TRUE
    WHEN {{ watched[0] }} IS DISTINCT FROM {{ scan.first_name }} AND trim(concat({{ watched }})) <> '' THEN TRUE
    ELSE error('sqlmine: untidy')
END
{% endif %}
{% endfor %}
