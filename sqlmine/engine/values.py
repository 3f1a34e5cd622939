"""The typed values that may reach a SQL template. A bare str may not."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum

from sqlmine.errors import InputError


@dataclass(frozen=True)
class Sql:
    """Text that is already SQL: ours, or a query or condition that the user gave as SQL."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Table(Sql):
    """A scratch table."""

    rows: int


@dataclass(frozen=True)
class Literal:
    """A value, quoted by the dialect. Python numbers, booleans and None need no wrapping."""

    value: str | int | float | bool | Decimal | date | None


NAME_PART = r'"(?:[^"]|"")+"|`(?:[^`]|``)+`'


@dataclass(frozen=True, init=False)
class Name:
    """An identifier of one or more parts, quoted by the dialect."""

    parts: tuple[str, ...]

    def __init__(self, *parts: str) -> None:
        object.__setattr__(self, "parts", parts)

    @classmethod
    def parse(cls, typed: str) -> "Name":
        """Split `schema.table` as typed; a part that holds a dot is written in quotes."""
        parts = re.findall(rf"{NAME_PART}|[^.]+", typed.strip())
        if not parts:
            raise InputError(f'"{typed}" is not a table name.')
        return cls(*(p[1:-1].replace(p[0] * 2, p[0]) if re.fullmatch(NAME_PART, p) else p for p in parts))

    def __str__(self) -> str:
        return ".".join(self.parts)


class Kind(Enum):
    """What a column holds, whatever its engine calls the type."""

    INTEGER = "integer"
    DECIMAL = "decimal"
    FLOAT = "float"
    TEXT = "text"
    BOOLEAN = "boolean"
    DATE = "date"
    TIMESTAMP = "timestamp"
    UUID = "uuid"
    LIST = "list"
    OTHER = "other"
    UNKNOWN = "unknown"  # of a table that is out of reach, or whose driver tells types only by their values

    @property
    def is_number(self) -> bool:
        return self in (Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT)

    @property
    def is_time(self) -> bool:
        return self in (Kind.DATE, Kind.TIMESTAMP)


@dataclass(frozen=True)
class Column:
    """A column of a relation. In a template it renders as its quoted name, and keeps its `kind`."""

    name: str
    kind: Kind
    type: str  # the engine's own spelling
    element: Kind | None = None  # what a list holds
