-- One row: for each column and type to try, how many values fit it, and one that does not.
{% from "sources/loose/macros.sql" import read_as, text %}
SELECT
{% for column, reading in trials %}
    count({{ read_as(column, reading) }}),
    min({{ text(column) }}) FILTER (
        WHERE {{ read_as(column, reading) }} IS NULL AND lower({{ text(column) }}) NOT IN ({{ marks }})
    ){{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
