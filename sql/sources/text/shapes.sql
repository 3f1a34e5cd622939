-- One row per column of a text file and shape of value in it, such as "integer" or "day-first".
{% import "sources/text/casts.sql" as casts %}
WITH written AS (
    SELECT unnest(range({{ columns | length }})) AS place, unnest([{{ columns }}]) AS text
    FROM (SELECT * FROM {{ cleaned }}{% if rows %} LIMIT {{ rows }}{% endif %})
),

cells AS (
    SELECT
        place, text,
        CASE WHEN is_amount THEN {{ casts.without_unit("text") }} ELSE text END AS value,
        CASE WHEN is_amount THEN coalesce(nullif(regexp_extract(text, '[%\p{Sc}]'), ''), if(text LIKE '(%', '()', '-')) ELSE '' END AS unit
    FROM (SELECT *, {{ casts.is_amount("text") }} AS is_amount FROM written)
),

shaped AS (
    SELECT place, text, value, unit, CASE
        WHEN value IS NULL THEN 'missing'
        WHEN CAST(TRY_CAST(value AS BIGINT) AS VARCHAR) = value THEN 'integer'
        WHEN value < '1' AND regexp_full_match(value, '[+-]?0\d+([.,]\d*)?') THEN 'zero padded'
        WHEN regexp_full_match(value, '[+-]?[1-9]\d{0,2}\.\d{3}') THEN 'point or thousands'
        WHEN regexp_full_match(value, '[+-]?((\d+\.\d*|\.\d+)([eE][+-]?\d+)?|\d+[eE][+-]\d+)') THEN 'point'
        WHEN lower(value) IN ({{ marks }}) THEN 'mark'
        WHEN lower(value) IN ('true', 'false') THEN 'boolean'
        WHEN lower(value) IN ('inf', '+inf', '-inf', 'infinity', '+infinity', '-infinity') THEN 'infinity'
        WHEN value LIKE '[%]' AND (json_valid(value) OR regexp_full_match(value, '\[''.*''\]')) THEN 'list'
        WHEN NOT regexp_matches(value, '\d') THEN 'text'
        WHEN regexp_full_match(value, '\+(0|[1-9]\d{0,5})|-0') THEN 'signed'
        WHEN regexp_full_match(value, '[+-]?\d+') THEN 'long'
        WHEN regexp_full_match(value, '[+-]?\d+[eE]\d{1,2}') THEN 'exponent'
        WHEN regexp_full_match(value, '[+-]?[1-9]\d{0,2},\d{3}') THEN 'comma or thousands'
        WHEN regexp_full_match(value, '[+-]?[1-9]\d{0,2}(,\d{3}){1,5}') THEN 'comma thousands'
        WHEN regexp_full_match(value, '[+-]?[1-9]\d{0,2}(\.\d{3}){1,5}') THEN 'point thousands'
        WHEN regexp_full_match(value, '[+-]?[1-9]\d{0,2}([\pZ''’]\d{3}){1,5}') THEN 'spaced'
        WHEN regexp_full_match(value, '[+-]?[1-9]\d{0,2}([,\pZ''’]\d{3})+\.\d+') THEN 'point grouped'
        WHEN regexp_full_match(value, '[+-]?(\d+|[1-9]\d{0,2}([.\pZ''’]\d{3})+),\d+([eE][+-]?\d+)?') THEN 'comma'
        WHEN regexp_matches(value, '^\d{4}[-/]\d\d?[-/]\d\d?($|[ T]\d)') THEN CASE
            WHEN TRY_CAST(value AS TIMESTAMP) IS NULL THEN 'text'
            WHEN strlen(value) <= 10 THEN 'iso date'
            WHEN {{ casts.is_zoned("value") }} THEN 'zoned time'
            WHEN strlen(value) = 19 THEN 'iso second'
            ELSE 'iso time'
        END
        WHEN regexp_matches(value, '^(\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d)($|,? )') THEN CASE
            WHEN {{ casts.in_order("value", "d", "m") }} IS NULL THEN
                CASE WHEN {{ casts.in_order("value", "m", "d") }} IS NULL THEN 'text' ELSE 'month-first' END
            WHEN CAST(regexp_extract(value, '^\d+') AS INTEGER) > 12 THEN 'day-first'
            WHEN CAST(regexp_extract(value, '^\d+') AS INTEGER) = CAST(regexp_extract(value, '\D(\d+)', 1) AS INTEGER)
                THEN 'same in either order'
            ELSE 'either order'
        END
        WHEN regexp_matches(value, '^(\d\d?[-. ]+\pL{3,9}|\pL{3,9}\.? \d\d?,?)[-. ]+\d\d') THEN
            CASE WHEN {{ casts.named_month("value") }} IS NULL THEN 'text' ELSE 'named month' END
        WHEN regexp_full_match(value, '-?[\d.,]+\pZ\pL{1,3}') THEN 'measure'
        WHEN regexp_full_match(value, '[\pL\d_-]+') THEN 'code'
        ELSE 'text'
    END AS shape
    FROM cells
)

SELECT
    place, shape, count(*) AS cells, min(text) AS example, bool_or(contains(value, ':')) AS has_time,
    -- A float is sure of 15 digits. Past them it would change the whole part of a number, or round its fraction.
    min(CASE
        WHEN strlen(value) < 16 THEN NULL
        WHEN NOT regexp_full_match(value, '[+-]?(\d{16,}|\d{1,3}(\D\d{3}){5,})([.,]\d*)?') THEN NULL
        WHEN coalesce(CAST(TRY_CAST(value AS DOUBLE) AS VARCHAR), '') NOT IN (value, value || '.0') THEN value
    END) AS too_long,
    min(CASE WHEN strlen(value) > 18 AND regexp_full_match(value, '[^eE]*[1-9](\D?\d){16,}\D?[1-9]0*') THEN value END) AS too_fine,
    list(DISTINCT unit) AS units
FROM shaped
GROUP BY place, shape
