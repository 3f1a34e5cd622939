{#- Text that looks the same is the same: accents are composed, and a no-break space is a space. -#}

{% macro as_seen(value) -%}
replace(replace(nfc_normalize({{ value }}), chr(160), ' '), chr(8239), ' ')
{%- endmacro %}

{# An amount has a currency sign or a percent sign, or for a minus has brackets, a dash after it or the typographic sign. #}

{% macro is_amount(value) -%}
regexp_full_match({{ value }}, '{{ "−0|0-|-?\\p{Sc} *(-?0|-)|-?0 ?[%\\p{Sc}]|(\\p{Sc} *)?\\(0\\)|\\((\\p{Sc} *0|0 ?[%\\p{Sc}])\\)" | replace("0", "\\.?\\d[\\d., ''’]*") }}')
{%- endmacro %}

{% macro without_unit(value) -%}
regexp_replace(translate(regexp_replace({{ value }}, ' *[%\p{Sc})] *', '', 'g'), '(−', '--'), '^(\d.*)-$', '-\1')
{%- endmacro %}

{# How the ways of writing a date become a TIMESTAMP, or NULL. #}

{% macro in_order(value, first, second) -%}
try_strptime(
    regexp_replace(regexp_replace({{ value }}, '^(\d+)[-.](\d+)[-.]', '\1/\2/'), ',? +', ' ', 'g'),
    [{% for year in ("%y", "%Y") %}{% for clock in ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p") %}'%{{ first }}/%{{ second }}/{{ year }}{{ clock }}'{{ ", " if not loop.last }}{% endfor %}{{ ", " if not loop.last }}{% endfor %}]
)
{%- endmacro %}

{% macro named_month(value) -%}
try_strptime(
    regexp_replace({{ value }}, '[-,. ]+', ' ', 'g'),
    [{% for day in ("%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y") %}'{{ day }}', '{{ day }} %H:%M', '{{ day }} %H:%M:%S'{{ ", " if not loop.last }}{% endfor %}]
)
{%- endmacro %}

{% macro is_zoned(value) -%}
regexp_matches({{ value }}, ':\d\d(\.\d+)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)$')
{%- endmacro %}

{% macro iso_time(value) -%}
CASE
    WHEN {{ is_zoned(value) }} THEN make_timestamp(epoch_us(TRY_CAST({{ value }} AS TIMESTAMPTZ)))
    ELSE TRY_CAST({{ value }} AS TIMESTAMP)
END
{%- endmacro %}

{% macro any_date(value, first, second) -%}
CASE
    WHEN NOT regexp_matches({{ value }}, '^\d{4}') THEN coalesce({{ in_order(value, first, second) }}, {{ named_month(value) }})
    ELSE {{ iso_time(value) }}
END
{%- endmacro %}
