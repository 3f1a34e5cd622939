-- One row per feature, code, node and class that occur together. A slot is a node and a class in one number.
{% set codes = features | map("last") | list %}
SELECT
{% if fn.has_fast_grouping_sets %}
    CASE{% for number, b in features %} WHEN {{ b }} IS NOT NULL THEN {{ number }}{% endfor %} END AS feature,
    coalesce({{ codes }}, NULL) AS code,
{% else %}
    {{ features[0][0] }} + place AS feature,
    code,
{% endif %}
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
    SELECT
        *,
{% if not fn.has_fast_grouping_sets %}
        {{ fn.unnest_numbered(codes, range(codes | length) | list, "code", "place") }},
{% endif %}
        {% if classes %}node * {{ classes }} + y{% else %}node{% endif %} AS slot
    FROM {{ rows }} AS examples
) AS examples
{% if fn.has_fast_grouping_sets %}
GROUP BY GROUPING SETS ({{ codes | each("(slot, %s)") }})
{% else %}
GROUP BY slot, place, code
{% endif %}
