-- One row per feature, code, node and class that occur together. A slot is a node and a class in one number.
SELECT
    CASE{% for number, b in features %} WHEN {{ b }} IS NOT NULL THEN {{ number }}{% endfor %} END AS feature,
    coalesce({% for _, b in features %}{{ b }}, {% endfor %}NULL) AS code,
    slot,
    count(*) AS row_count
{% if is_weighted %}
    , sum(w) AS weight
{% endif %}
{% if not classes %}
    , sum({{ "w * " if is_weighted }}y) AS total
    , sum({{ "w * " if is_weighted }}y * y) AS squares
{% endif %}
FROM (
    SELECT *, {% if classes %}node * {{ classes }} + y{% else %}node{% endif %} AS slot
    FROM {{ rows }} AS examples
) AS examples
GROUP BY GROUPING SETS ({% for _, b in features %}(slot, {{ b }}){{ ", " if not loop.last }}{% endfor %})
