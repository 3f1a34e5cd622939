from sqlmine.engine.dialect import Dialect, Spelling
from sqlmine.engine.values import Sql


class DuckDBDialect(Dialect):
    title = "DuckDB"
    item_type = Sql("UINTEGER")

    quotient = Spelling("({0}) // {1}")
    # The planner uses an array only for keys whose range it can see: an unsigned remainder shows it.
    cell = Spelling("({0}) % CAST({1} AS UINTEGER)")
    is_finite = Spelling("isfinite({0})")
    hash = Spelling("CAST(hash(hash({0})) >> 1 AS BIGINT)")  # one round mixes several arguments weakly
    digest = Spelling("CAST('0x' || substr(md5({0}), {1}, 14) AS BIGINT)")
    hex = Spelling("lower(to_hex({0}))")

    exact_text = Spelling('CAST({0} AS VARCHAR) COLLATE "C"')
    has_text = Spelling(r"({0} >= '!' OR regexp_matches({0}, '\S'))")  # the comparison spares the regex

    gather_set = Spelling("list_sort(list({0}))")
    # Three times as fast as list_distinct.
    without_repeats = Spelling("list_filter({0}, lambda x, i: x IS DISTINCT FROM {0}[i + 1])")
    sorted_list = Spelling("list_sort([{0}])")
    length = Spelling("len({0})")
    up_to = Spelling("list_filter({0}, lambda x: x <= {1})")
    slot_mask = Spelling("bitstring_agg(CAST({0} AS INTEGER), 0, 255)")
    in_slots = Spelling("list_filter({0}, lambda x: get_bit({2}, CAST(x % {1} AS INTEGER)) = 1)")

    bit = Spelling("CAST(1 AS UBIGINT) << CAST({0} & 63 AS UBIGINT)")
    popcount = Spelling("CAST(bit_count({0}) AS SMALLINT)")  # a sum of TINYINTs would overflow
