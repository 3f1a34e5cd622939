-- One row per number of items that a segment has, with how many segments have that many.
SELECT items, count(*) AS segments
FROM (SELECT count(*) AS items FROM {{ items }} {{ "GROUP BY root" if roots }}) AS universes
GROUP BY items
