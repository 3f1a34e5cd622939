from sqlmine.engine.spellings.spelling import Spelling


class TimeSpellings:
    """Dates and timestamps. An infinite one, which marks an open end, gives no number."""

    # (date or timestamp): not NULL or infinite
    is_finite_time = Spelling("isfinite({0})", spark="{0} IS NOT NULL")
    # (date): days since 1970
    epoch_days = Spelling("CASE WHEN isfinite({0}) THEN {0} - DATE '1970-01-01' END", spark="unix_date({0})")
    # (timestamp): microseconds since 1970, by the clock on the wall
    epoch_micros = Spelling(
        duckdb="epoch_us(CAST({0} AS TIMESTAMP))",
        postgresql="CASE WHEN isfinite({0}) THEN extract(EPOCH FROM CAST({0} AS TIMESTAMP)) * 1000000 END",
        # timestampdiff would go through the session's zone.
        spark="(CAST(CAST({0} AS TIMESTAMP_NTZ) - TIMESTAMP_NTZ '1970-01-01' AS DECIMAL(18, 6)) * 1000000)",
    )
    # (timestamp): as the clock on the wall shows it, in the session's time zone
    wall_clock = Spelling("CAST({0} AS TIMESTAMP)", spark="CAST({0} AS TIMESTAMP_NTZ)")
    # (date or timestamp): the seconds since 1970, as a float
    epoch_seconds = Spelling(
        duckdb="epoch({0})",
        postgresql="CASE WHEN isfinite({0}) THEN CAST(extract(epoch FROM {0}) AS DOUBLE PRECISION) END",
        spark="unix_micros(CAST({0} AS TIMESTAMP)) / 1e6",
    )
