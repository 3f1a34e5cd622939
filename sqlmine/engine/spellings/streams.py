from sqlmine.engine.spellings.spelling import Spelling


class StreamSpellings:
    """What counting over time needs."""

    # (date or timestamp): the seconds since 1970, as a float
    epoch_seconds = Spelling(
        duckdb="epoch({0})",
        postgresql="CAST(extract(epoch FROM {0}) AS DOUBLE PRECISION)",
        spark="unix_micros(CAST({0} AS TIMESTAMP)) / 1e6",
    )
