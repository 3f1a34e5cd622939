{# From points back to a rating, within the scale that training shows. #}
{% macro as_rating(points, scale) -%}
greatest({{ scale.low }}, least({{ scale.high }}, {{ scale.low }} + ({{ points }}) / {{ scale.points_per_unit }}))
{%- endmacro %}
