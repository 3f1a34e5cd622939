-- One row per example that goes on to a node of the next level, with that node's number.
WITH tested AS (
    SELECT
        examples.*, splits.missing, splits.edge, splits.if_missing, splits.if_low, splits.if_high,
        CASE splits.feature
{% for number in tested %}
            WHEN {{ number }} THEN CAST(b{{ number }} AS {{ code_type }})
{% endfor %}
        END AS code
    FROM {{ rows }} AS examples
    JOIN {{ splits }} AS splits ON splits.node = examples.node
), stepped AS (
    SELECT
        {{ columns }},
        CASE
{% if branches %}
            WHEN edge IS NULL THEN branches.child
{% endif %}
            WHEN tested.code = missing THEN if_missing
            WHEN tested.code <= edge THEN if_low
            ELSE if_high
        END AS node
    FROM tested
{% if branches %}
    LEFT JOIN {{ branches }} AS branches ON branches.node = tested.node AND branches.code = tested.code
{% endif %}
)
SELECT {{ columns }}, CAST(node AS INTEGER) AS node
FROM stepped
WHERE node IS NOT NULL
