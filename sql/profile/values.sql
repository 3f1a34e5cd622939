-- One row per column of text and value in it. A column with too many has only its blanks and stand-ins here.
{% set values %}

{% for column, is_listed in columns %}
    {% set text = fn.exact_text(column) %}
    {% if is_listed %}
            {{ text }}{{ "," if not loop.last }}
    {% else %}
            CASE WHEN {{ text }} < '!' OR length({{ text }}) <= 11 AND lower({{ text }}) IN ({{ stand_ins }}) THEN {{ text }} END{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
{% endset %}
SELECT
    place,
    value,
    row_count,
    CASE
        WHEN {{ fn.trimmed("value") }} = '' THEN 'blank'
        WHEN lower({{ fn.trimmed("value") }}) IN ({{ stand_ins }}) THEN 'stand-in'
        WHEN {{ fn.matches("value", padded) }} THEN 'padded'
        WHEN {{ fn.matches("value", number) }} THEN 'number'
        WHEN {{ fn.matches("value", code) }} THEN 'code'
        ELSE 'text'
    END AS shape,
    {{ fn.replace_all(fn.folded(fn.trimmed("value")), spaces, "' '") }} AS plain
FROM (
    SELECT place, value, count(*) AS row_count
    FROM (
        SELECT {{ fn.unnest_numbered(values, range(columns | length) | list, "value", "place") }}
        FROM {{ source }} AS source
    ) AS cells
    WHERE value IS NOT NULL
    GROUP BY place, value
) AS counted
