-- One row per row of the copy, with each column in the type that its values fit.
{% from "sources/loose/macros.sql" import read_as %}
SELECT
{% for column, reading in columns %}
    {{ read_as(column, reading) if reading else column }} AS {{ column }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
