-- One row per basket, with the numbers of its common items in a sorted list.
SELECT {{ fn.length("items") }} AS size, {{ fn.up_to("items", common) if whole else "items" }} AS items
FROM (
    SELECT {{ fn.without_repeats("items") }} AS items
    FROM (
        SELECT {{ fn.gather_set("items.id") }} AS items
        FROM {{ lines }} AS lines
        JOIN {{ items }} AS items ON items.item = lines.item
        WHERE {{ "TRUE" if whole else "items.id <= %s" % common }}
        {% if parts > 1 %}
          AND {{ fn.hash(key) }} % {{ parts }} = {{ part }}
        {% endif %}
        GROUP BY {{ key }}
    ) AS gathered
) AS baskets
