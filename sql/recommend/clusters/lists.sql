-- One row per cluster of people and item, in the order that they would like them.
SELECT grp, row_number() OVER (PARTITION BY grp ORDER BY score DESC, i) AS place, i, score, because
FROM (
    SELECT
        blocks.people AS grp,
        members.member AS i,
        {{ "%s + of_item.bias + blocks.effect" % biases.mean if biases else "least(1, %s * blocks.effect)" % fn.ratio("items.users", users) }} AS score,
        'people cluster ' || {{ fn.as_text("blocks.people") }} || ' on item cluster ' || {{ fn.as_text("blocks.things") }} AS because
    FROM {{ members }} AS members
    JOIN {{ blocks }} AS blocks ON blocks.things = members.cluster
{% if biases %}
    JOIN {{ biases.items }} AS of_item ON of_item.i = members.member
{% else %}
    JOIN {{ items }} AS items ON items.i = members.member
{% endif %}
) AS scored
