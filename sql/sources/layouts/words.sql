-- One row per word of a row's text, as an item.
SELECT {{ keep }}, word AS item
FROM {{ words }} AS words
