-- One row: the highest basket number.
SELECT max(basket) AS basket FROM {{ table }}
