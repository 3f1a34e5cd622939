"""A source read as baskets of items."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlmine.checks import plain_option
from sqlmine.engine.database import Database
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.layouts.choice import Wanted, choose_layout
from sqlmine.sources.layouts.layout import Layout
from sqlmine.sources.rows import ColumnNames, Rows
from sqlmine.sources.source import Source
from sqlmine.sources.text.delimited import BasketLines
from sqlmine.sources.text.rows import TextRows
from sqlmine.wording import counted


class Carried(NamedTuple):
    """A column of the source, or a SQL condition on it, to keep beside each line."""

    value: str | Sql
    flag: str  # the option that asked for it
    verbatim: bool = True  # from a text file, as typed; otherwise typed by what it holds


class Reading(NamedTuple):
    """How lines were made of a source."""

    rows: Rows
    layout: Layout
    raw: Sql  # the source's rows, with the key
    values: list[Column]  # the columns of `raw` that the items come from
    giants: int  # the baskets left out for their size


@dataclass(frozen=True)
class Lines:
    """The open baskets: a row per (basket, item), with repeats, in the engine of `run`."""

    run: Run
    origin: Origin
    sql: Sql
    key: list[Column]
    key_names: list[str]  # what the source calls the key's columns; "basket" where rows are merely numbered
    item: Column
    carried: dict[str, Column]
    read: int  # the source's rows, with those left out
    baskets: int  # with those that have no items
    every_basket: Sql  # like `sql`, but without the item, and also with the baskets that have none
    reading: Reading = field(repr=False)

    def say_what_was_read(self, items: int, kept_lines: int, repeats: int | None, is_whole: bool = True) -> None:
        """Log the one line. The repeats are None if not counted, and unless `is_whole`, of frequent items alone."""
        rows, layout, *_, giants = self.reading
        contents = f"{counted(self.baskets, 'basket')}, {counted(items, 'item')}"
        contents += ", any repeats merged" if repeats is None else f", {counted(repeats, 'repeat')} merged"
        contents += "" if is_whole or repeats is None else " (of frequent items)"
        contents += f", {counted(giants, 'basket')} dropped by --max-basket-size" if giants else ""
        if is_basket_per_line(rows):
            count, unit = (self.read, "listed item") if rows.where else (self.baskets + giants, "line")
            rows.say(count, unit, contents, how="a basket a line")
        elif layout.name == "long":
            rows.say(self.read, "line", contents, self.left_out() if kept_lines != self.read else {})
        else:
            rows.say(self.read, layout.unit, contents, self.left_out(), how=layout.name)

    def left_out(self) -> dict[str, int]:
        """The source's rows that lack a basket or an item."""
        _, layout, raw, values, _ = self.reading
        found = self.run.fetch_one("sources/left_out", raw=raw, key=self.key, needed=layout.needed(values))
        return dict(zip(("for a missing basket", "for a missing item"), map(int, found), strict=True))


class Baskets:
    """Baskets in a table, view, SELECT, file or data frame. Nothing is read until they are mined."""

    def __init__(
        self,
        db: Database,
        source: object,
        *,
        basket: ColumnNames | None = None,
        item: str | None = None,
        layout: str | None = None,
        split: str | None = None,
        text: str | None = None,
        ignore: ColumnNames | None = None,
        bins: int | None = None,
        max_basket_size: int | None = None,
        where: str | None = None,
        **file_options: Any,
    ) -> None:
        self.db = db
        named = {"basket": basket, "item": item, "text": text, "ignore": ignore}
        basket, item, text, ignore = (plain_option(name, value) for name, value in named.items())
        self.options = {"basket": basket, "item": item, "layout": layout, "text": text, "where": where}
        self.wanted = Wanted(
            layout, basket or None, item or None, split, text or None, ignore or None, bins, max_basket_size
        )
        self.source = Source(db, source, where=where, **file_options)

    @contextmanager
    def open_rows(self) -> Iterator[Rows]:
        with self.source.open(self.wanted.expected) as rows:
            if self.wanted.layout == "lines" and not is_basket_per_line(rows):
                raise InputError(
                    f"--layout lines reads delimited text, and {rows.origin.title} is not that.\n"
                    "Try: --item COLUMN, with --split ';' if it is text"
                )
            yield rows

    @contextmanager
    def open(self, carry: Mapping[str, Carried] | None = None, census: bool = True) -> Iterator[Lines]:
        """Without a `census`, `read` and `baskets` are 0, for a caller that counts for itself."""
        with self.open_rows() as rows:
            yield lines_of(rows, self.wanted, carry or {}, census)


def lines_of(rows: Rows, wanted: Wanted, carry: Mapping[str, Carried], census: bool = True) -> Lines:
    extras = {
        name: rows.column(value, flag) if isinstance(value, str) else value for name, (value, flag, _) in carry.items()
    }
    layout = choose_layout(rows, wanted, [value for value in extras.values() if isinstance(value, Column)])
    picked, run = layout.picked, rows.run
    verbatim = [*layout.verbatim, *(name for name, carried in carry.items() if carried.verbatim)]
    raw = rows.read({**picked, **extras}, verbatim, quietly=True)
    own, carried = raw.columns[: len(picked)], raw.columns[len(picked) :]
    layout.study(run, raw.sql, own)
    unfolded = layout.unfold(run, raw.sql, own, carried).without_giants(run, wanted.max_basket_size)
    read = baskets = 0
    if census:
        read, baskets = run.fetch_one("sources/census", raw=raw.sql, baskets=unfolded.every_basket, key=unfolded.key)
    return Lines(
        run=run,
        origin=rows.origin,
        sql=unfolded.lines,
        key=unfolded.key,
        key_names=[column.name for column in layout.key] or ["basket"],
        item=unfolded.item,
        carried=dict(zip(carry, carried, strict=True)),
        read=read,
        baskets=baskets,
        every_basket=unfolded.every_basket,
        reading=Reading(
            rows, layout, unfolded.rows, own[len(layout.key) :], unfolded.giants.rows if unfolded.giants else 0
        ),
    )


def is_basket_per_line(rows: Rows) -> bool:
    return isinstance(rows, TextRows) and isinstance(rows.table, BasketLines)
