-- One row per JSON value in the files.
{% for path, framing in scans %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT json FROM read_json_objects({{ path }}, format = {{ framing }}, hive_partitioning = false)
{% endfor %}
