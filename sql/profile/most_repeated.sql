-- One row: the item that one basket lists most often.
SELECT times, item, {{ key }} FROM {{ lines }} WHERE times > 1 ORDER BY times DESC, {{ key }}, item LIMIT 1
