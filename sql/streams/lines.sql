-- One row per line of the batch, or of the basket that the last batch left open. An empty basket has a NULL item.
{% from "streams/macros.sql" import moment %}
{% for rows, item in parts %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT {{ key }}, {{ item }} AS item, {{ place or 0 }} AS place, {{ moment(time, fn) }} AS moment
FROM {{ rows }} AS lines
    {% if time %}
WHERE {{ fn.is_present(time, time.kind) }}
    {% endif %}
{% endfor %}
{% if unfinished %}
UNION ALL
SELECT * FROM {{ unfinished }}
{% endif %}
