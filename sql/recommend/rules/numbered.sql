-- One row for each of the most confident rules of an antecedent, of one item or two.
SELECT
    first_item,
    second_item,
    target,
    CAST(floor(confidence * {{ whole_vote }}) AS BIGINT) AS vote,  -- whole, so that the order of adding changes nothing
    CAST(row_number() OVER (ORDER BY confidence, first_item DESC, second_item DESC, target) AS BIGINT) AS strength
FROM (
    SELECT rules.*, row_number() OVER (PARTITION BY first_item, second_item ORDER BY confidence DESC, target) AS place
    FROM (
        SELECT
            {{ fn.element_at("antecedent", 1) }} AS first_item,
            {{ fn.element_at("antecedent", fn.length("antecedent")) }} AS second_item,
            {{ fn.element_at("consequent", 1) }} AS target,
            confidence
        FROM {{ rules }}
    ) AS rules
) AS ranked
WHERE place <= {{ most }}
