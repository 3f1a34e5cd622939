from sqlmine.engine.spellings.spelling import Spelling


class RowSpellings:
    """Rows as a whole: numbering them, and carrying them through a step."""

    # (): all rows numbered apart, in any order, and from 0 without gaps within a partition of the work
    place_anyhow = Spelling("row_number() OVER () - 1", spark="monotonically_increasing_id()")
    # (keys): the rows of each key numbered from 1, in any order
    place_within = Spelling(
        "row_number() OVER (PARTITION BY {0})", spark="row_number() OVER (PARTITION BY {0} ORDER BY {0})"
    )
    # (value, n): aggregate into the nth largest, or the least of fewer. Only where `has_nth_largest`.
    nth_largest = Spelling(duckdb="max({0}, {1})[-1]")
    # (): ends a subquery whose columns are costly, which PostgreSQL would otherwise work out at each use
    computed_once = Spelling("", postgresql="OFFSET 0")
    # (alias of a relation): its row as one value, whatever its columns
    whole_row = Spelling("{0}", spark="struct({0}.*)")
    # (value from whole_row): in a SELECT list, those columns again
    row_fields = Spelling("{0}.*", postgresql="({0}).*")
