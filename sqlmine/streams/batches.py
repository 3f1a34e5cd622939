"""A part of a feed, read as baskets."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Literal, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.baskets import Carried, is_basket_per_line, lines_of
from sqlmine.sources.layouts.choice import Wanted, holds_lists
from sqlmine.sources.options import folded
from sqlmine.sources.rows import Rows


@dataclass
class Batch:
    run: Run
    title: str
    raw: Sql
    rows: int
    item: Column
    place: Column | None  # the order of arrival
    time: Column | None
    key: list[Column] = field(default_factory=list)  # none for single items
    parts: list[tuple[Sql, Column | None]] = field(default_factory=list)  # lines, with their item if they have one
    may_continue: bool = False  # whether a basket's lines can go on in the next batch
    left_out: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)
    # What the feed knows of it:
    is_cut: bool = False  # from a longer file or pipe
    is_start: bool = False  # of a file or pipe
    is_reread: bool = False  # it holds the open baskets again, as a table's does
    since: Sql | None = None  # baskets that end before this place are counted already
    closes_open: bool = False  # the open baskets have ended, and stay as they were counted


class Reach(NamedTuple):
    """The places where a batch's open baskets begin and end."""

    start: str
    edge: str


Take = Callable[[Batch], Reach | None]


class Feed(ABC):
    origin: Origin
    is_live = False  # whether `pour` may wait for more

    @abstractmethod
    def pour(self, take: Take, settle: Callable[[], None]) -> None:
        """Hand over all that is new. Call `settle` whenever the facts and the counters agree."""

    def rest(self) -> None:  # noqa: B027
        """Let go of the source while waiting for more."""


def single_item(rows: Rows, wanted: Wanted) -> Column | None:
    """The column of items, if nothing puts them in baskets."""
    of_folders = rows.of_folders
    names = [folded(column.name) for column in rows.columns if column not in of_folders]
    if wanted.basket or wanted.split or wanted.text or wanted.layout not in (None, "long") or "basket" in names:
        return None
    if not (wanted.item or "item" in names or len(names) == 1):
        return None
    item = rows.columns[0] if len(names) == 1 and not wanted.item else rows.column(wanted.item or "item", "--item")
    return None if holds_lists(rows, item) else item


def read_batch(rows: Rows, wanted: Wanted, place: str | Sql | None, time: str | None) -> Batch:
    carry = {"place": (place, "--order"), "line_time": (time, "--time")}
    carried = {name: Carried(value, flag, verbatim=False) for name, (value, flag) in carry.items() if value}
    run, title = rows.run, rows.origin.title
    if rows.dialect.has_loose_types:  # the next batch is asked for by comparing the stored text
        rows.keep_spelling(["place"])
    if item := single_item(rows, wanted):
        extras = {name: rows.column(v, flag) if isinstance(v, str) else v for name, (v, flag, _) in carried.items()}
        raw = rows.read({"item": item, **extras}, ["item"], quietly=True)
        found = {column.name: column for column in raw.columns}
        batch = Batch(run, title, raw.sql, 0, found["item"], found.get("place"), found.get("line_time"))
        needed = [batch.item]
    else:
        lines = lines_of(rows, wanted, carried, census=False)
        _, layout, read, values, _ = lines.reading
        if wanted.layout == "columns" and any(value.kind.is_number or value.kind.is_time for value in values):
            raise InputError(
                "--layout columns cuts numbers and dates into ranges, which would differ from batch to batch.\n"
                "Try: --ignore or --as-text for those columns, or a query that cuts them at fixed edges"
            )
        batch = Batch(run, title, read, 0, lines.item, lines.carried.get("place"), lines.carried.get("line_time"))
        batch.key, batch.parts = lines.key, [(lines.sql, lines.item)]
        if lines.every_basket is not lines.sql:
            batch.parts.append((lines.every_basket, None))
        batch.may_continue = bool(layout.key) and not is_basket_per_line(rows)
        needed = [*lines.key, *(() if layout.may_be_empty else layout.needed(values))]
    batch.rows, unusable = run.fetch_one("streams/unusable", raw=batch.raw, needed=needed + [batch.time] * bool(time))
    if batch.time and unusable < batch.rows and not (batch.time.kind.is_time or batch.time.kind.is_number):
        raise InputError(f"--time takes a column of dates, timestamps or seconds, and {time} in {title} is not that.")
    batch.left_out.update({**rows.left_out(), "for a missing value": unusable})
    batch.remarks = rows.remarks()
    return batch


def place_literal(dialect: Dialect, text: str, kind: Kind) -> Sql:
    """Every engine reads quoted text as the type of the date or timestamp that it is compared with."""
    return dialect.quote_literal(Literal(Decimal(text) if kind.is_number else text))
