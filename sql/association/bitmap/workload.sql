-- One row: of the items that candidates start with, how many there are, their lines, their frequent pairs' baskets,
-- and about how many frequent triples they would start if their partners were unrelated.
SELECT count(*) AS first_items, sum(lines) AS lines, sum(bits) AS bits, sum(strong * strong) AS triples
FROM (
    SELECT
        items.lines,
        sum(pair.baskets) AS bits,
        count(CASE WHEN pair.baskets * pair.baskets >= items.lines * {{ min_count }} THEN 1 END) AS strong
    FROM {{ level }} AS pair
    JOIN {{ items }} AS items ON items.id = pair.item_1
    WHERE pair.item_1 IN (SELECT DISTINCT item_1 FROM {{ candidates }})
    GROUP BY items.id, items.lines
) AS first_items
