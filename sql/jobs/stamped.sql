-- One row per row of a result, with its run, and a key that a rerun for the same parameters shares.
SELECT {{ fn.as_text(run_id) }} AS run_id, {{ fn.as_text(run_key) }} AS run_key, result.*
FROM {{ result }} AS result
