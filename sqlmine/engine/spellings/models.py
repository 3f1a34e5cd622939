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
    # (timestamp): as the clock on the wall shows it, in the session's time zone
    wall_clock = Spelling("CAST({0} AS TIMESTAMP)", spark="CAST({0} AS TIMESTAMP_NTZ)")
    # (number up to 255): in the least room
    as_byte = Spelling("CAST({0} AS SMALLINT)", duckdb="CAST({0} AS UTINYINT)")
    # (value): aggregate into a list, in any order
    gather_all = Spelling("array_agg({0})", spark="collect_list({0})")
