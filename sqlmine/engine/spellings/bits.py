from sqlmine.engine.spellings.spelling import Spelling


class BitSpellings:
    # (position): a 64-bit word with the bit of `position % 64` set. DuckDB refuses a shift into the sign.
    bit = Spelling(
        duckdb="CASE WHEN {0} & 63 = 63 THEN -9223372036854775807 - 1 ELSE CAST(1 AS BIGINT) << ({0} & 63) END",
        postgresql="CAST(1 AS BIGINT) << CAST({0} & 63 AS INTEGER)",
        spark="shiftleft(CAST(1 AS BIGINT), CAST({0} & 63 AS INT))",
    )
    # (word or bit string): its set bits
    popcount = Spelling("bit_count({0})")
    # (popcount): as a term of a sum. DuckDB's TINYINT would overflow, and it adds floats fastest.
    addend = Spelling("{0}", duckdb="CAST({0} AS FLOAT)")
    # (slot below 256): aggregate into a set of slots
    slot_mask = Spelling(
        duckdb="bitstring_agg(CAST({0} AS INTEGER), 0, 255)",
        postgresql="bit_or(CAST(B'1' AS BIT(256)) >> CAST({0} AS INTEGER))",
        spark="collect_list({0})",
    )
    # (list, slots, mask from slot_mask): the elements whose remainder by `slots` is in the mask
    in_slots = Spelling(
        duckdb="list_filter({0}, lambda x: get_bit({2}, CAST(x % {1} AS INTEGER)) = 1)",
        postgresql="ARRAY(SELECT x FROM unnest({0}) AS x WHERE get_bit({2}, x % {1}) = 1)",
        spark="filter({0}, x -> array_contains({2}, x % {1}))",
    )
