-- One row: a table's rows before and at the place that the last run reached, and the range of the others.
{% set is_new = "place >= %s" % edge if edge else "place IS NOT NULL" %}
SELECT
    count(*) - count(place) AS unplaced,
    count(place) - count(CASE WHEN {{ is_new }} THEN 1 END) AS behind,
    count(CASE WHEN place = {{ edge or "NULL" }} THEN 1 END) AS at_edge,
    count(CASE WHEN {{ is_new }} THEN 1 END) AS ahead,
    {{ "min(CASE WHEN %s THEN place END)" % is_new if is_whole_number else "NULL" }} AS lowest,
    {{ "max(place)" if is_whole_number else "NULL" }} AS highest
FROM {{ rows }} AS arrived
