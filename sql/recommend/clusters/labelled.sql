-- One row per user or item, with its cluster.
SELECT labels.{{ label }}, CAST(members.cluster AS INTEGER) AS cluster
FROM {{ members }} AS members
JOIN {{ labels }} AS labels ON labels.{{ key }} = members.member
