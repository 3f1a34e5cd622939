-- One row per user or item, with its cluster.
SELECT labels.{{ label }}, members.cluster
FROM {{ members }} AS members
JOIN {{ labels }} AS labels ON labels.{{ key }} = members.member
