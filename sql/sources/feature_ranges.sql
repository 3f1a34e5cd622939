-- One row: how many rows there are, and the count, least and greatest of each column of whole numbers.
SELECT
    count(*) AS row_count
{% for column in integers %}
    , count({{ column }}), min({{ column }}), max({{ column }})
{% endfor %}
FROM {{ rows }} AS source
