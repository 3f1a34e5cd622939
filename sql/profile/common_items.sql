-- One row for each of the commonest items that are in at least min_count baskets.
SELECT item, baskets FROM {{ items }} WHERE baskets >= {{ min_count }} ORDER BY baskets DESC, item LIMIT {{ rows }}
