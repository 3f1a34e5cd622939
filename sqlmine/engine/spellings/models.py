from sqlmine.engine.spellings.spelling import Spelling


class ModelSpellings:
    """What training and scoring models need."""

    # (date): days since 1970
    epoch_days = Spelling("({0} - DATE '1970-01-01')", spark="unix_date({0})")
    # (timestamp): microseconds since 1970, by the clock on the wall
    epoch_micros = Spelling(
        duckdb="epoch_us(CAST({0} AS TIMESTAMP))",
        postgresql="(extract(EPOCH FROM CAST({0} AS TIMESTAMP)) * 1000000)",
        spark="timestampdiff(MICROSECOND, TIMESTAMP_NTZ '1970-01-01 00:00:00', CAST({0} AS TIMESTAMP_NTZ))",
    )
