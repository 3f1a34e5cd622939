-- One row per column of numbers or times, and narrow range of its finite values. Times are in days since 1970.
-- The ranges are even on a logarithmic scale, so one scan serves any data, and they are few.
{% set values %}

{% for column in columns %}
    {% if column.kind == Kind.DATE %}
            {{ fn.as_float(fn.epoch_days(column)) }}{{ "," if not loop.last }}
    {% elif column.kind == Kind.TIMESTAMP %}
            {{ fn.as_float(fn.epoch_micros(column)) }} / 86400e6{{ "," if not loop.last }}
    {% else %}
            {{ fn.as_float(column) }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
{% endset %}
SELECT place, min(value) AS lowest, max(value) AS highest, count(*) AS row_count
FROM (
    SELECT {{ fn.unnest_numbered(values, range(columns | length) | list, "value", "place") }}
    FROM {{ source }} AS source
) AS cells
WHERE {{ fn.is_finite("value") }}
GROUP BY place, sign(value), CASE WHEN value <> 0 THEN floor(ln(abs(value)) * {{ steps }}) END
ORDER BY place, lowest
