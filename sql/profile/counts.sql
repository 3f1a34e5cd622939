-- One row: the values of each column; and for some, how many there are, and how many differ, in a slice of them.
-- A value is in the slice with all its repeats or not at all, so the slice stays small and shows the repeats.
SELECT
    count(*) AS row_count
{% for column in columns %}
    , count({{ column }})
{% endfor %}
{% for column in sliced %}
    {% set key = fn.as_key(column, column.kind) %}
    {% set value = "CASE WHEN %s %% %s = 0 THEN %s END" % (fn.hash(key), slices, key) if slices > 1 else key %}
    , count({{ value }}), count(DISTINCT {{ value }})
{% endfor %}
FROM {{ source }} AS source
