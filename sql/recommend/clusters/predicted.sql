-- One row per pair of a known user and item: the points that their block adds.
SELECT DISTINCT pairs.u, pairs.i, blocks.effect AS points
FROM {{ pairs }} AS pairs
JOIN {{ people }} AS people ON people.member = pairs.u
JOIN {{ things }} AS things ON things.member = pairs.i
JOIN {{ blocks }} AS blocks ON blocks.people = people.cluster AND blocks.things = things.cluster
