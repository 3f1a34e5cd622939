-- One row per example that lies in one of the nodes, with that node's number.
-- For each feature, a list gives the nodes that a code fits, as bits. Only the example's own node fits them all.
SELECT *, CASE{% for word in words %} WHEN fits{{ loop.index0 }} > 0 THEN {{ 64 * loop.index0 }} + CAST({{ fn.popcount("fits%d - 1" % loop.index0) }} AS INTEGER){% endfor %} END AS node
FROM (
    SELECT
        *
{% for word in words %}
        , {% for b, bits in word %}{{ fn.element_at("CAST(%s AS UBIGINT[])" % fn.list_of(bits), "b%d + 1" % b) }}{{ "\n            & " if not loop.last }}{% endfor %} AS fits{{ loop.index0 }}
{% endfor %}
    FROM {{ coded }}
) AS fitted
WHERE {{ range(words | length) | each("fits%s > 0") | join(" OR ") }}
