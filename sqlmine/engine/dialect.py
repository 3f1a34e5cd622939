"""How an engine spells things. Templates reach the dialect as `fn`."""

import math
from datetime import date, datetime
from decimal import Decimal

from sqlmine.checks import check_choice
from sqlmine.engine.spellings.bits import BitSpellings
from sqlmine.engine.spellings.keys import KeySpellings
from sqlmine.engine.spellings.lists import ListSpellings
from sqlmine.engine.spellings.rows import RowSpellings
from sqlmine.engine.spellings.text import TextSpellings
from sqlmine.engine.spellings.times import TimeSpellings
from sqlmine.engine.spellings.vectors import VectorSpellings
from sqlmine.engine.values import Kind, Literal, Name, Sql
from sqlmine.errors import InputError


class Dialect(
    BitSpellings,
    KeySpellings,
    ListSpellings,
    RowSpellings,
    TextSpellings,
    TimeSpellings,
    VectorSpellings,
):
    """Quoting, types and capabilities. `name` picks the engine's pattern from each spelling."""

    name: str
    name_quote = '"'

    text_type = Sql("VARCHAR")
    float_type = Sql("DOUBLE")
    item_type = Sql("INTEGER")  # an item's number

    # A block is one row of a bitmap: 64-bit words, each in a column or all in one bit string.
    words_per_block = 16
    has_fast_bit_strings = False
    # What setting one bit of a bitmap costs, in words ANDed and counted.
    words_per_bit_set = 16
    # Whether an aggregate over millions of small keys is fast enough to be worth running twice.
    has_counter_arrays = True
    # Whether looking a number up in a constant list costs no more than a few comparisons.
    has_fast_list_lookups = False
    # Whether each group's few largest values are found much faster than by a sort.
    has_nth_largest = False
    # Whether a table's rows have an order, which a step can be asked to keep.
    has_row_order = False
    # Whether an aggregate sends its groups between machines, unless its rows are already dealt out by a key of it.
    has_shuffles = False
    # Whether GROUPING SETS beat a row for each column and one GROUP BY.
    has_fast_grouping_sets = True
    # Whether a condition is a value of its own type, rather than 0 or 1.
    has_booleans = True
    # Whether dates are kept as text, and a column may hold values of any type.
    has_loose_types = False

    def quote_name(self, name: Name) -> Sql:
        mark = self.name_quote
        return Sql(".".join(mark + part.replace(mark, mark * 2) + mark for part in name.parts))

    def quote_text(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def quote_literal(self, literal: Literal) -> Sql:
        match value := literal.value:
            case None:
                return Sql("NULL")
            case bool():
                return Sql("TRUE" if value else "FALSE")
            case str():
                if "\0" in value:
                    raise InputError(f"The value {value!r} holds a NUL character, which SQL text cannot.")
                return Sql(self.quote_text(value))
            case float():  # a bare 0.1 is a decimal to every engine
                text = repr(float(value)) if math.isfinite(value) else str(Decimal(value))
                return Sql(f"CAST('{text}' AS {self.float_type})")
            case int() | Decimal():
                digits = f"{value:f}" if isinstance(value, Decimal) else str(value)
                return Sql(f"({digits})" if value < 0 else digits)  # `a -{{ n }}` must not open a comment
            case datetime():
                return Sql(f"TIMESTAMP '{value.isoformat(' ')}'")
            case date():
                return Sql(f"DATE '{value.isoformat()}'")

    def as_float(self, value: object) -> Sql:
        return Sql(f"CAST({value} AS {self.float_type})")

    def as_text(self, value: object) -> Sql:
        return Sql(f"CAST({value} AS {self.text_type})")

    def as_flag(self, condition: str) -> Sql:
        """A user's condition as 1 or 0. It may end in a comment."""
        return Sql(f"CASE WHEN (\n{condition}\n) THEN 1 ELSE 0 END")

    def ratio(self, numerator: object, denominator: object) -> Sql:
        """Division in floats, NULL where the denominator is 0."""
        return Sql(f"{self.as_float(numerator)} / nullif({denominator}, 0)")

    def as_key(self, value: object, kind: Kind) -> Sql:
        """The value as something to group and sort by, with the same outcome on every engine."""
        return self.exact_text(value) if kind is Kind.TEXT else Sql(str(value))

    def label(self, value: object, kind: Kind) -> Sql:
        """The value as text that is the same on every engine and in every type of number: 10.0 is 10."""
        text = self.exact_text(value)
        if kind not in (Kind.FLOAT, Kind.DECIMAL):
            return text
        trimmed = f"trim(TRAILING '.' FROM trim(TRAILING '0' FROM {text}))"
        cases = f"WHEN {text} LIKE '%.%' AND lower({text}) NOT LIKE '%e%' THEN {trimmed}"
        if kind is Kind.FLOAT:  # each engine turns to exponents at another size
            whole = self.exact_text(f"CAST({value} AS BIGINT)")
            cases = f"WHEN abs({value}) < 1e15 AND {value} = round({value}) THEN {whole} {cases}"
        return Sql(f"CASE {cases} ELSE {text} END")

    def label_beside(self, value: object, kind: Kind, other: Kind) -> Sql:
        """A label to compare with one of the `other` kind. Text that meets a number is taken for one."""
        return self.label(value, Kind.DECIMAL if kind is Kind.TEXT and other.is_number else kind)

    def is_present(self, value: object, kind: Kind) -> Sql:
        """Not NULL, blank, NaN or infinite."""
        if kind.is_time:
            return self.is_finite_time(value)
        if kind in (Kind.TEXT, Kind.UNKNOWN):
            return self.has_text(self.exact_text(value))
        return self.is_finite(value) if kind is Kind.FLOAT else Sql(f"{value} IS NOT NULL")


class DuckDBDialect(Dialect):
    name = "duckdb"
    item_type = Sql("UINTEGER")
    has_fast_list_lookups = True
    has_nth_largest = True
    has_row_order = True


class PostgreSQLDialect(Dialect):
    name = "postgresql"
    text_type = Sql("TEXT")
    float_type = Sql("DOUBLE PRECISION")
    words_per_block = 192  # a row under 2 kB, past which it would be compressed
    has_fast_bit_strings = True
    words_per_bit_set = 200
    has_counter_arrays = False

    def quote_text(self, text: str) -> str:
        # An E string means the same whatever standard_conforming_strings says.
        return "E" + super().quote_text(text.replace("\\", "\\\\")) if "\\" in text else super().quote_text(text)


class SparkDialect(Dialect):
    name = "spark"
    name_quote = "`"
    text_type = Sql("STRING")
    has_shuffles = True
    has_fast_grouping_sets = False

    def quote_text(self, text: str) -> str:
        # Backslashes escape, and ${…} is substituted even inside quotes.
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007B") + "'"


DIALECTS = {dialect.name: dialect for dialect in (DuckDBDialect(), PostgreSQLDialect(), SparkDialect())}


def dialect_named(name: str) -> Dialect:
    check_choice(name, DIALECTS, "--dialect")
    return DIALECTS[name]
