-- One row per partition, with its number.
SELECT * FROM (VALUES {% for part, side in parts %}({{ part }}, {{ side }}){{ ", " if not loop.last }}{% endfor %}) AS parts (part, side)
