-- One row per item of each list in a result.
{% for list, side in lists %}
{% if not loop.first %}
UNION ALL
{% endif %}
SELECT {{ leading }}, {% if side %}{{ side }} AS side, {% endif %}item, {{ "name, " if names }}{{ trailing }}
FROM (SELECT {{ fn.unnest(list) }} AS item, result.* FROM {{ result }} AS result) AS lines
{% if names %}
JOIN (SELECT DISTINCT item, name FROM {{ labels }}) AS names USING (item)
{% endif %}
{% endfor %}
