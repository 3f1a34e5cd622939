-- One row per basket, with the numbers of its common items in a sorted list.
{% from "association/macros.sql" import size_band with context %}
{% set by_products = has_ancestors and by_size %}
{% set size = "products" if by_products else fn.length("items") %}
{% set kept = (["root"] if roots else []) + (["side"] if by_side else []) + (["products"] if by_products else []) %}
SELECT
{% if roots %}
    root,
{% endif %}
{% if by_size %}
    {{ "side * %s + " % bands if by_side }}{{ size_band(size) }} AS stratum,
{% elif by_side %}
    side AS stratum,
{% endif %}
    {{ fn.length("items") }} AS size,
    {{ fn.up_to("items", common) if whole else "items" }} AS items
FROM (
    SELECT {{ kept | each("%s, ") | join }}{{ fn.without_repeats("items") }} AS items
    FROM (
        SELECT
{% if roots %}
            lines.root,
{% endif %}
{% if by_side %}
            lines.side,
{% endif %}
{% if by_products %}
            count(DISTINCT CASE WHEN lines.is_product THEN items.id END) AS products,
{% endif %}
            {{ fn.gather_set("items.id") }} AS items
        FROM {{ lines }} AS lines
        JOIN {{ items }} AS items ON items.item = lines.item{{ " AND items.root = lines.root" if roots }}
        WHERE {{ "TRUE" if whole else "items.id <= %s" % common }}
{% set place = fn.hash(key | each("lines.%s")) if is_hashed else "lines.%s" % key[0] %}
{% if low is not none and high is not none %}
          AND {{ place }} BETWEEN {{ low }} AND {{ high }}
{% elif low is not none %}
          AND {{ place }} >= {{ low }}
{% elif high is not none %}
          AND {{ place }} <= {{ high }}
{% endif %}
        GROUP BY {{ key | each("lines.%s") }}
    ) AS gathered
) AS baskets
