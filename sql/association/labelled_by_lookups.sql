-- One row per itemset, with its items' labels in a sorted list. Sorting their places is quicker than sorting labels.
WITH lookups AS (
    SELECT
        array_agg(place ORDER BY id) AS place_by_id,
{% if with_digests %}
        array_agg(left_digest ORDER BY id) AS left_digests,
        array_agg(right_digest ORDER BY id) AS right_digests,
{% endif %}
{% if names %}
        array_agg(name ORDER BY place) AS name_by_place,
{% endif %}
        array_agg(item ORDER BY place) AS item_by_place
    FROM (
        SELECT *, CAST(row_number() OVER (ORDER BY item, id) AS INTEGER) AS place
        FROM (SELECT {{ fn.series(1, "max(id)") }} AS id FROM {{ labels }}) AS ids
        LEFT JOIN {{ labels }} AS labels USING (id)
    ) AS placed
)
SELECT
    id,
    {{ fn.elements_at("item_by_place", "places") }} AS items,
{% if names %}
    {{ fn.elements_at("name_by_place", "places") }} AS names,
{% endif %}
    size,{{ " left_digest, right_digest," if with_digests }} baskets{{ ", root" if roots }}
FROM (
{% for level in levels %}
    {% set items = range(1, loop.index + 1) | each("item_%s") %}
    {% if not loop.first %}
    UNION ALL
    {% endif %}
    SELECT
        id,
        {{ fn.sorted_list(items | each("place_by_id[%s]")) }} AS places,
    {% if with_digests %}
        {{ items | each("left_digests[%s]") | join(" + ") }} AS left_digest,
        {{ items | each("right_digests[%s]") | join(" + ") }} AS right_digest,
    {% endif %}
        {{ loop.index }} AS size, baskets{{ ", root" if roots }}
    FROM {{ level }} AS itemset, lookups
{% endfor %}
) AS itemsets, lookups
