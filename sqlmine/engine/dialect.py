"""How an engine spells things. Templates reach the dialect as `fn`."""

import math
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from sqlmine.engine.values import Kind, Literal, Name, Sql
from sqlmine.errors import InputError


@dataclass(frozen=True)
class Spelling:
    """A SQL function: `{0}`, `{1}`, … stand for its arguments, and a list is joined with commas."""

    pattern: str

    def __call__(self, *arguments: object) -> Sql:
        texts = (", ".join(map(str, a)) if isinstance(a, list | tuple) else str(a) for a in arguments)
        return Sql(self.pattern.format(*texts))


class Dialect:
    """Standard SQL. A spelling that is only declared here has no standard form."""

    title: str
    name_quote = '"'

    # Types
    text_type = Sql("VARCHAR")
    float_type = Sql("DOUBLE")
    item_type = Sql("INTEGER")  # an item's number

    # Numbers
    quotient: Spelling  # (a, b): whole-number division
    cell = Spelling("{0}")  # (number, bound): a key known to be below the bound, for a counter array
    is_finite: Spelling  # (float): neither NaN nor infinite
    hash: Spelling  # (values): a well-mixed integer, not negative; repeatable, but differs by engine
    digest: Spelling  # (text, start): 14 hex digits of its MD5 from `start`, as the same integer anywhere
    hex: Spelling  # (integer): in lower case

    # Text
    exact_text: Spelling  # (value): text that compares and sorts by code point, whatever the collation
    has_text: Spelling  # (text): not NULL, empty or only white space

    # Windows
    place_within = Spelling("row_number() OVER (PARTITION BY {0})")  # (keys): from 1, in any order

    # Lists
    gather_set: Spelling  # (value): aggregate into a sorted list, which `without_repeats` finishes
    without_repeats = Spelling("{0}")  # (list from gather_set)
    sorted_list: Spelling  # (values)
    length: Spelling  # (list)
    unnest = Spelling("unnest({0})")  # (list): in a SELECT list, one row per element
    unnest_placed = Spelling("unnest({0}) AS {1}, generate_subscripts({0}, 1) AS {2}")  # (list, name, place)
    before = Spelling("{0}[:{1} - 1]")  # (list, place from unnest_placed): the elements before it
    up_to: Spelling  # (list, most): the elements that are no greater
    slot_mask: Spelling  # (slot below 256): aggregate into a set of slots
    in_slots: Spelling  # (list, slots, mask): the elements whose remainder by `slots` is in the mask

    # Bitmaps. A block is one row of a bitmap: 64-bit words, each in a column or all in one bit string.
    words_per_block = 16
    has_fast_bit_strings = False
    bit: Spelling  # (position): a word with the bit of `position % 64` set
    popcount = Spelling("bit_count({0})")  # (one column of a block)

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

    def ratio(self, numerator: object, denominator: object) -> Sql:
        """Division in floats, NULL where the denominator is 0."""
        return Sql(f"{self.as_float(numerator)} / nullif({denominator}, 0)")

    def as_key(self, value: object, kind: Kind) -> Sql:
        """The value as something to group and sort by, with the same outcome on every engine."""
        return self.exact_text(value) if kind is Kind.TEXT else Sql(str(value))

    def is_present(self, value: object, kind: Kind) -> Sql:
        """Not NULL, blank or NaN."""
        if kind is Kind.TEXT:
            return self.has_text(value)
        if kind is Kind.UNKNOWN:
            return self.has_text(self.as_text(value))
        return self.is_finite(value) if kind is Kind.FLOAT else Sql(f"{value} IS NOT NULL")
