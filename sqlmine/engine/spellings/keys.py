from sqlmine.engine.spellings.spelling import Spelling


class KeySpellings:
    """Values as things to group, sort and identify by."""

    # (value): text that compares and sorts by code point, whatever the collation
    exact_text = Spelling(
        duckdb='CAST({0} AS VARCHAR) COLLATE "C"',
        postgresql='CAST({0} AS TEXT) COLLATE "C"',
        spark="CAST({0} AS STRING) COLLATE UTF8_BINARY",
    )
    # (text): not NULL, empty or only white space. The comparison spares nearly every value the regex.
    has_text = Spelling(
        duckdb=r"({0} >= '!' OR regexp_matches({0}, '\S'))",
        postgresql=r"({0} >= '!' OR {0} ~ '\S')",
        spark=r"({0} >= '!' OR {0} RLIKE '\\S')",
    )
    # (float): not NULL, NaN or infinite. PostgreSQL and Spark sort NaN above infinity.
    is_finite = Spelling(
        duckdb="isfinite({0})",
        postgresql="abs({0}) < CAST('Infinity' AS DOUBLE PRECISION)",
        spark="abs({0}) < CAST('Infinity' AS DOUBLE)",
    )
    # (values): a well-mixed integer, not negative. It is repeatable, but differs from engine to engine.
    hash = Spelling(
        duckdb="CAST(hash(hash({0})) >> 1 AS BIGINT)",  # one round mixes several arguments weakly
        postgresql="(hashint8extended(hash_record_extended(ROW({0}), 0), 1) & 9223372036854775807)",
        spark="shiftrightunsigned(xxhash64({0}), 1)",
    )
    # (values): an aggregate that changes, all but surely, when any row's values do, whatever the rows' order
    checksum = Spelling(
        duckdb="sum(hash(hash({0})))",
        postgresql="sum(hash_record_extended(ROW({0}), 0))",
        spark="sum(CAST(xxhash64({0}) AS DECIMAL(28)))",
    )
    # (text, start): 14 hex digits of its MD5, as the same integer on every engine
    digest = Spelling(
        duckdb="CAST('0x' || substr(md5({0}), {1}, 14) AS BIGINT)",
        postgresql="CAST(CAST('x' || substr(md5({0}), {1}, 14) AS BIT(56)) AS BIGINT)",
        spark="CAST(conv(substr(md5({0}), {1}, 14), 16, 10) AS BIGINT)",
    )
    # (integer): in lower-case hex digits
    hex = Spelling("lower(hex({0}))", postgresql="to_hex({0})")
    # (a, b): whole-number division
    quotient = Spelling(duckdb="({0}) // {1}", postgresql="({0}) / {1}", spark="({0}) DIV {1}")
    # (number, bound): a key below the bound. DuckDB counts in an array only if an unsigned % shows the range.
    cell = Spelling("({0})", duckdb="({0}) % CAST({1} AS UINTEGER)")
    # (number up to 255): in the least room
    as_byte = Spelling("CAST({0} AS SMALLINT)", duckdb="CAST({0} AS UTINYINT)")
