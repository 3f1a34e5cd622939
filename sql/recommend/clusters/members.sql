-- One row per user of the audience who is in a cluster.
SELECT member AS u, cluster AS grp FROM {{ people }} WHERE member IN (SELECT u FROM {{ audience }})
