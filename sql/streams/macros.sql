{#- A line's time in seconds. #}
{% macro moment(time, fn) -%}
{% if not time %}{{ fn.as_float(0) }}{% elif time.kind.is_time %}{{ fn.epoch_seconds(time) }}{% else %}{{ fn.as_float(time) }}{% endif %}
{%- endmacro %}

{#- item_1, item_2, … of a table. #}
{% macro items(size, table) -%}
{% for place in range(1, size + 1) %}{{ table }}.item_{{ place }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro same_items(size, a, b) -%}
{% for place in range(1, size + 1) %}{{ a }}.item_{{ place }} = {{ b }}.item_{{ place }}{{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro same_pane(a, b) -%}
{{ a }}.pane = {{ b }}.pane AND {{ a }}.is_open = {{ b }}.is_open
{%- endmacro %}
