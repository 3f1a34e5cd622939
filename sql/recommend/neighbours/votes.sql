-- One row per user and neighbour of an item that they have. `strongest` packs the largest vote with its item.
-- An item that they have gets a row with no vote, which is cheaper than a join to leave it out.
-- `standing` orders by score and then by item, since the best by one key are found without a sort.
{# Floats hold these whole sums exactly, and add faster than the 128-bit integers that a sum of BIGINT takes. #}
{% set score %}
{% if biases %}
{{ biases.mean }} + coalesce(of_user.bias, 0) + of_item.bias + {{ fn.ratio("votes.total", "votes.similarity + %s" % damping) }}
{%- else %}
{{ fn.ratio("votes.total", 1000000 * unit) }}
{%- endif %}
{% endset %}
SELECT
    votes.u, votes.i, votes.strongest,
    {{ score }} AS score,
    votes.i - CAST({{ "floor(1000000 * (%s))" % score if biases else "votes.total" }} AS BIGINT) * {{ width }} AS standing
FROM (
    SELECT
        u, i, sum({{ fn.as_float("vote") }}) AS total,
{% if biases %}
        sum({{ fn.as_float("similarity") }}) AS similarity,
{% endif %}
        max(greatest(vote, 0) * {{ width }} + source) AS strongest
    FROM (
        SELECT history.u, link.target AS i, history.weight * link.similarity AS vote, link.similarity, link.source
        FROM {{ history }} AS history
        JOIN {{ links }} AS link ON link.source = history.i
        WHERE history.u BETWEEN {{ first }} AND {{ last }}
{% if owned %}
        UNION ALL
        SELECT u, i, NULL, NULL, NULL FROM {{ owned }} AS owned WHERE u BETWEEN {{ first }} AND {{ last }}
{% endif %}
    ) AS cast_votes
    GROUP BY u, i
    HAVING count(vote) = count(*)
) AS votes
{% if biases %}
LEFT JOIN {{ biases.users }} AS of_user ON of_user.u = votes.u
JOIN {{ biases.items }} AS of_item ON of_item.i = votes.i
{% endif %}
