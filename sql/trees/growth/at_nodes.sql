-- One row per example that has reached one of the nodes, with that node's number.
SELECT *
FROM (
    SELECT *, {{ route }} AS node
    FROM {{ coded }}
    {{ fn.computed_once() }}
) AS routed
WHERE node IS NOT NULL
