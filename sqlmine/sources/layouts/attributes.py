"""A table of attributes, whose items are `column=value`, with numbers and dates cut into ranges."""

import struct
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from sqlmine.engine.run import Run, Steps
from sqlmine.engine.values import Column, Kind, Literal, Sql
from sqlmine.errors import InputError
from sqlmine.sources.layouts.layout import Layout, text_item
from sqlmine.sources.rows import flag_value

BINS = 4
MOST_BINS = 100


class Attribute(NamedTuple):
    column: Column
    prefix: Literal
    ranges: list[tuple[Literal, Literal]]  # the highest value and the item of each; none for text


class Attributes(Layout):
    name, unit, may_be_empty = "attributes", "row", True
    is_stored = False  # a line of text for each cell is many times the table

    def __init__(self, key: Sequence[Column], values: Sequence[Column], bins: int) -> None:
        super().__init__(key, values)
        self._bins = bins
        self._attributes: list[Attribute] = []

    @property
    def verbatim(self) -> list[str]:
        return list(self.picked)[: len(self.key)]

    def study(self, run: Run, raw: Sql, columns: Sequence[Column]) -> None:
        self._attributes = []
        for named, column in zip(self.values, columns[len(self.key) :], strict=True):
            if column.kind is Kind.LIST:
                name = flag_value(named.name)
                raise InputError(f"{named.name} holds lists, not attributes.\nTry: --ignore {name}, or --item {name}")
            is_cut = column.kind.is_number or column.kind.is_time
            context = {"raw": raw, "column": column, "bins": self._bins}
            found = run.fetch("sources/layouts/ranges", **context) if is_cut else []
            ranges = [(Literal(high), Literal(f"{named.name}={_label(low, high)}")) for low, high in found]
            self._attributes.append(Attribute(column, Literal(f"{named.name}="), ranges))

    def cells(self, steps: Steps, raw: Sql, values: Sequence[Column], keep: Sequence[Column]) -> tuple[Sql, Column]:
        context = {"raw": raw, "keep": keep, "attributes": self._attributes}
        return steps.view("sources/layouts/attributes", **context), text_item(steps)

    def needed(self, values: Sequence[Column]) -> Sequence[Column]:
        return []


def _label(low: object, high: object) -> str:
    return _short(low) if low == high else f"{_short(low)}..{_short(high)}"


def _short(value: object) -> str:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if not isinstance(value, float):
        return str(value)
    is_single = abs(value) < 1e38 and struct.unpack("f", struct.pack("f", value))[0] == value and len(repr(value)) > 15
    return (f"{value:.7g}" if is_single else repr(value)).removesuffix(".0")
