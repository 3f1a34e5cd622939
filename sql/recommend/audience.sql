-- One row per user who is to get recommendations.
{% if is_cart %}
SELECT 0 AS u
{% elif held %}
SELECT DISTINCT u FROM {{ held }} AS held
{% else %}
SELECT u FROM {{ users }} WHERE is_wanted = 1
{% endif %}
