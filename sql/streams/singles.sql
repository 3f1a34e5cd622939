-- One row per row of a feed of single items, each a basket of its own.
{% from "streams/macros.sql" import moment %}
SELECT
    {{ fn.as_key(item, item.kind) }} AS item,
    {{ place or 0 }} AS first_place,
    {{ place or 0 }} AS last_place,
    {{ moment(time, fn) }} AS moment,
    1 AS size
FROM {{ raw }} AS raw
WHERE {{ fn.is_present(item, item.kind) }}
{% if time %}
  AND {{ fn.is_present(time, time.kind) }}
{% endif %}
