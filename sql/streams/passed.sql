-- One row: the batch's rows between the earlier edge and the new one, and those from the new one on.
SELECT
    count(CASE WHEN place < {{ edge }}{{ " AND place >= %s" % earlier if earlier }} THEN 1 END) AS passed,
    count(CASE WHEN place >= {{ edge }} THEN 1 END) AS ahead
FROM {{ raw }} AS raw
