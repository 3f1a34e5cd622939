-- One row if the batch's first basket is the one that the last batch left open.
SELECT 1 AS found
FROM (SELECT {{ key }} FROM {{ lines }} AS lines ORDER BY place LIMIT 1) AS first_line
JOIN {{ unfinished }} AS unfinished
  ON {% for column in key %}{{ fn.as_text("first_line.%s" % column) }} = {{ fn.as_text("unfinished.%s" % column) }}{{ " AND " if not loop.last }}{% endfor %}

LIMIT 1
