-- One row per element of a row's list.
SELECT {{ keep }}, {{ fn.unnest(column) }} AS item
FROM {{ raw }} AS raw
