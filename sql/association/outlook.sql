-- One row: the candidates that a level gives, and its parent with the most implied children.
-- An implied child is in every basket of its parent, so any set of them is frequent too.
WITH families AS (
    SELECT
        count(*) AS children,
        count(CASE WHEN is_implied THEN 1 END) AS implied,
        max(baskets) AS baskets
    FROM {{ level }}
    WHERE baskets >= {{ min_count }}
    GROUP BY parent
)
SELECT
    coalesce(sum(children * (children - 1)), 0) AS ordered_candidates,
    coalesce(max(implied), 0) AS most_implied,
    max(CASE WHEN implied >= {{ many_implied }} THEN baskets END) AS their_baskets
FROM families
