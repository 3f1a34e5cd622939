-- One row per member, with the place of the nearest centre and the squared distance to it.
-- Only the values present are read: `to_N` is the distance to centre N, less the member's own sum of squares.
{% set places = range(1, lengths | length + 1) %}
{% set names = places | each("to_%s") %}
SELECT
    row_key,
    copies,
    CASE closest
{% for place in places %}
        WHEN to_{{ place }} THEN {{ place }}
{% endfor %}
    END AS place,
    greatest(squares + closest, 0) AS distance
FROM (
    SELECT *, least({{ names if names[1:] else names * 2 }}) AS closest
    FROM (
        SELECT
            members.row_key,
            members.copies,
{% for length in lengths %}
            {{ length }} + coalesce(sum_{{ loop.index }}, 0) AS to_{{ loop.index }},
{% endfor %}
            coalesce(squares, 0) AS squares
        FROM {{ members }} AS members
        LEFT JOIN (
            SELECT
                cells.row_key,
{% for place in places %}
                {{ "sum(c%s * (c%s - 2 * x))" % (place, place) if is_unknown else "-2 * sum(c%s * x)" % place }} AS sum_{{ place }},
{% endfor %}
                sum(x * x) AS squares
            FROM {{ cells }} AS cells
            JOIN {{ centres }} AS centres ON centres.dimension = cells.dimension
            GROUP BY cells.row_key
        ) AS sums ON sums.row_key = members.row_key
    ) AS distances
) AS distances
