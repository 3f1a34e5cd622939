-- One row per item, numbered from the one that most users have in training: so i is its rank in popularity.
SELECT CAST(row_number() OVER (ORDER BY sum(1 - is_held) DESC, item) AS {{ fn.item_type }}) AS i, item, sum(1 - is_held) AS users
FROM {{ merged }}
GROUP BY item
