-- One row per kind of JSON value and key, with the keys in the order that the objects give them.
SELECT kind, keys[place] AS key
FROM (
    SELECT kind, keys, unnest(range(1, greatest(len(keys), 1) + 1)) AS place
    FROM (SELECT DISTINCT json_type(json) AS kind, json_keys(json) AS keys FROM {{ values }})
)
GROUP BY kind, key
ORDER BY max(place), key
