-- One row per pane and itemset that the first pass reported.
{% from "streams/macros.sql" import same_items %}
SELECT level.*
FROM {{ level }} AS level
JOIN {{ candidates }} AS candidates ON {{ same_items(size, "candidates", "level") }}
