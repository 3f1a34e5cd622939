-- One row: how many different values the examples have.
SELECT count(*) AS different
FROM (SELECT DISTINCT {{ value }} FROM {{ rows }} AS examples) AS found
