-- One row per tracked item: the known ones, and then those that are newly found.
{% if known %}
SELECT id, label FROM {{ known }}
UNION ALL
{% endif %}
SELECT CAST({{ known_count }} + row_number() OVER (ORDER BY id) AS {{ fn.item_type }}) AS id, {{ fn.exact_text("item") }} AS label
FROM {{ items }}
WHERE id IN (SELECT item FROM {{ level_1 }})
{% if known %}
  AND {{ fn.exact_text("item") }} NOT IN (SELECT label FROM {{ known }})
{% endif %}
