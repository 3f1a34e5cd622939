{# Expressions that several steps share. Import them `with context`. #}

{# The floor of log2 of a basket's size. Baskets of 4,096 items or more share the last band. #}
{% macro size_band(size) -%}
CASE{% for band in range(12) %} WHEN {{ size }} < {{ 2 ** (band + 1) }} THEN {{ band }}{% endfor %} ELSE 12 END
{%- endmacro %}

{# The mean and the variance of the overlap of `a` and `c` baskets among `n`, if they are unrelated. #}
{% macro overlap_mean(a, c, n) -%}
{{ fn.as_float("%s * %s" % (a, c)) }} / greatest({{ n }}, 1)
{%- endmacro %}

{% macro overlap_variance(a, c, n) -%}
{{ overlap_mean(a, c, n) }} * (({{ n }} - {{ a }}) * ({{ n }} - {{ c }})) / greatest({{ n }} * ({{ n }} - 1), 1)
{%- endmacro %}

{# The ends of Wilson's 95% interval for x in n: `sign` is "-" or "+". #}
{% macro wilson(x, n, sign) -%}
least(1, greatest(0, ({{ x }} + 1.920729410347062 {{ sign }} 1.959963984540054 * sqrt({{ fn.ratio("%s * (%s - %s)" % (x, n, x), n) }} + 0.960364705173531)) / ({{ n }} + 3.841458820694124)))
{%- endmacro %}

{# ln(n!), by Stirling's series where that is exact to eleven digits. #}
{% macro ln_factorial(n) -%}
{% set x = fn.as_float(n) %}
CASE WHEN {{ n }} < 8 THEN ln({{ fn.as_float("CASE %s WHEN 2 THEN 2 WHEN 3 THEN 6 WHEN 4 THEN 24 WHEN 5 THEN 120 WHEN 6 THEN 720 WHEN 7 THEN 5040 ELSE 1 END" % n) }})
ELSE ({{ x }} + 0.5) * ln({{ x }}) - {{ x }} + 0.9189385332046728
    + (1 - (1 - (1 - 0.75 / power({{ x }}, 2)) / (3.5 * power({{ x }}, 2))) / (30 * power({{ x }}, 2))) / (12 * {{ x }}) END
{%- endmacro %}
