-- One row: how many different values a feature has.
SELECT count(*) AS different
FROM (SELECT DISTINCT {{ value }} FROM {{ rows }} AS examples) AS found
