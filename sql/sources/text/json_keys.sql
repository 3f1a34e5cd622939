-- One row per kind of JSON value and key, with the keys in the order that the objects give them.
SELECT kind, key, max(alike) > 1 AS has_rival, max(same) > 1 AS is_repeated
FROM (
    SELECT
        kind, key, place,
        count(*) OVER (PARTITION BY key_set, replace(lower(trim(key)), 'ß', 'ss')) AS alike,
        count(*) OVER (PARTITION BY key_set, key) AS same
    FROM (
        SELECT kind, key_set, unnest(keys) AS key, unnest(range(1, greatest(len(keys), 1) + 1)) AS place
        FROM (
            SELECT kind, keys, row_number() OVER () AS key_set
            FROM (SELECT DISTINCT json_type(json) AS kind, json_keys(json) AS keys FROM {{ values }})
        )
    )
)
GROUP BY kind, key
ORDER BY max(place), key
