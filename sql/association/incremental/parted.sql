-- One row per row given, with its partition: a day's number, another number, or text. Never NULL.
SELECT
    lines.*,
{% if time.kind.is_time %}
    coalesce({{ fn.epoch_days("CAST(%s AS DATE)" % time) }}, {{ no_number }}) AS part
{% elif time.kind == Kind.INTEGER %}
    coalesce(CAST({{ time }} AS BIGINT), {{ no_number }}) AS part
{% else %}
    coalesce({{ fn.exact_text(time) }}, '') AS part
{% endif %}
FROM {{ lines }} AS lines
