-- One row per item, with the groups that its lines put it in.
SELECT DISTINCT item AS code, {{ columns }} FROM {{ lines }} AS lines
