-- One row per itemset of a level that is wanted.
SELECT * FROM {{ level }} WHERE id IN (SELECT DISTINCT {{ column }} FROM {{ wanted }} AS wanted)
