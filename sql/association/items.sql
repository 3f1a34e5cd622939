-- One row per item, numbered from the most common down. An item that may not be mined has no usable lines.
SELECT CAST(row_number() OVER (ORDER BY lines DESC, {{ "root, " if roots }}item) AS {{ fn.item_type }}) AS id, counted.*
FROM (
    SELECT
        lines.item,
{% if roots %}
        lines.root,
        roots.min_count,
{% endif %}
{% if roots or excluded %}
        CASE
    {% if excluded %}
            WHEN {{ fn.label("lines.item", item_kind) }} IN ({{ excluded }}) THEN 0
    {% endif %}
    {% if roots %}
            WHEN count(*) < roots.min_count THEN 0
    {% endif %}
            ELSE count(*)
        END AS lines,
{% else %}
        count(*) AS lines,
{% endif %}
        count(*) AS all_lines
    FROM {{ lines }} AS lines
{% if roots %}
    JOIN {{ roots }} AS roots ON roots.id = lines.root
    GROUP BY lines.item, lines.root, roots.min_count
{% else %}
    GROUP BY lines.item
{% endif %}
) AS counted
