-- One row: the root of the mean squared error.
SELECT sqrt(avg((score - rating) * (score - rating))) FROM {{ predicted }} AS predicted
