-- One row: how many numbers of a column have more decimals than a scale, or are too large beside it.
SELECT count(CASE
    WHEN {{ column }} >= {{ bound }} OR {{ column }} <= -{{ bound }} THEN 1
{% if column.kind == Kind.DECIMAL %}
    WHEN round({{ column }}, {{ scale }}) <> {{ column }} THEN 1
{% elif column.kind == Kind.FLOAT %}
    WHEN {{ fn.as_float("CAST(%s AS DECIMAL(38, %s))" % (column, scale)) }} <> {{ column }} THEN 1
{% endif %}
END)
FROM {{ rows }} AS source
