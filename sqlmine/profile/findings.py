"""What a profile holds."""

import re
import shlex
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Kind, Literal, Name

# Column names that no engine reads as a name without quotes.
_RESERVED_WORDS = (
    "all and any array as asc both case cast check column constraint create default desc distinct do else end false "
    "for foreign from full grant group having in into is join leading left like limit natural not null offset on only "
    "or order primary references right select some table then to true union unique user using when where window with"
)
_RESERVED = frozenset(_RESERVED_WORDS.split())


class Finding(NamedTuple):
    column_name: str
    finding: str
    row_count: int
    example: str | None
    detail: str
    fix: str


class Bar(NamedTuple):
    """Part of a column's distribution: a value of text, or a range of numbers or times."""

    lowest: str | float | date | datetime
    highest: str | float | date | datetime
    rows: int
    suspect: str | None = None  # the finding that these values gave


@dataclass
class ColumnSummary:
    name: str
    kind: Kind
    values: int  # those that are not missing
    missing: int
    different: int | None = None  # None where there are too many to count
    lowest: float | date | datetime | None = None
    median: float | date | datetime | None = None  # to within a thousandth of itself
    highest: float | date | datetime | None = None
    bars: list[Bar] = field(default_factory=list)


class Advice:
    """Flags as they are typed in a shell, with SQL for the source's engine."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect

    def name(self, name: str) -> str:
        is_bare = re.fullmatch(self._dialect.bare_name().text, name) and name.lower() not in _RESERVED
        return name if is_bare else self._dialect.quote_name(Name(name)).text

    def value(self, value: object) -> str:
        if isinstance(value, int | float):
            return number_text(value)
        return self._dialect.quote_literal(Literal(str(value).replace("\0", ""))).text

    def as_number(self, name: str) -> str:
        return f"{self._dialect.as_float(self.name(name))} AS {self.name(name)}"

    def where(self, condition: str) -> str:
        return flag("--where", condition)


def flag(name: str, value: str) -> str:
    is_plain = not re.search(r'["$`\\!]', value) and shlex.quote(value) != value
    quoted = f'"{value}"' if is_plain else shlex.quote(value)
    return f"{name}={quoted}" if value.startswith("-") else f"{name} {quoted}"


def number_text(value: object) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if part * 1000 >= whole else "under 0.1%"
