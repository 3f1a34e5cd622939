-- One row per held-out item that a user would have wanted: any, or one rated at least the mean.
SELECT u, i FROM {{ held }} AS held{{ " WHERE points >= %s" % biases.mean if biases }}
