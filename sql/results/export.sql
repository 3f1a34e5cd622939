-- One row per row of a result, in its order.
SELECT
{% for column, name in columns %}
    {% if lists_as_json and column.kind == Kind.LIST %}
    CAST(to_json(result.{{ column }}) AS VARCHAR) AS {{ name }}{{ "," if not loop.last }}
    {% elif formula and column.kind == Kind.TEXT %}
        {% set text = fn.as_text("result." ~ column) %}
    CASE WHEN regexp_matches({{ text }}, {{ formula }}) AND NOT regexp_matches({{ text }}, {{ number }}) THEN '''' || {{ text }} ELSE {{ text }} END AS {{ name }}{{ "," if not loop.last }}
    {% else %}
    result.{{ column }} AS {{ name }}{{ "," if not loop.last }}
    {% endif %}
{% endfor %}
FROM (SELECT * FROM {{ table }} {% if order %}ORDER BY {{ order }}{% endif %}) AS result
