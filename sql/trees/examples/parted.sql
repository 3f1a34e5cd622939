-- One row per drawn row on one side of the hold-out.
SELECT *
FROM {{ drawn }}
WHERE {{ fn.hash(["ticket", seed]) }} % {{ tickets }} {{ "<" if is_held else ">=" }} {{ held }}
