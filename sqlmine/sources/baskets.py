"""A source read as baskets of items."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlmine.engine.database import Database
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.options import Expected
from sqlmine.sources.rows import ColumnNames, Rows
from sqlmine.sources.source import Source

LAYOUTS = ("long", "lines")


class Carried(NamedTuple):
    """A column of the source, or a SQL condition on it, to keep beside each line."""

    value: str | Sql
    flag: str  # the option that asked for it
    verbatim: bool = True  # from a text file, as typed; otherwise typed by what it holds


@dataclass(frozen=True)
class Lines:
    """The open baskets: a row per (basket, item), with repeats, in the engine of `run`."""

    run: Run
    origin: Origin
    sql: Sql
    key: list[Column]
    key_names: list[str]  # what the source calls the key's columns
    item: Column
    carried: dict[str, Column]
    read: int  # lines read, with those left out
    baskets: int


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
        where: str | None = None,
        **file_options: Any,
    ) -> None:
        if layout not in (None, *LAYOUTS):
            raise InputError(f'There is no layout "{layout}". Choose from {", ".join(LAYOUTS)}.')
        self.expected = Expected(
            basket_per_line=layout == "lines" or (None if (layout, basket, item) == (None,) * 3 else False)
        )
        self.db = db
        self.source = Source(db, source, where=where, **file_options)
        self.basket = basket or "basket"
        self.item = item or "item"

    @contextmanager
    def open(self, carry: Mapping[str, Carried] | None = None) -> Iterator[Lines]:
        carry = carry or {}
        with self.source.open(self.expected) as rows:
            picked = self.pick(rows)
            extras = {
                name: rows.column(value, flag) if isinstance(value, str) else value
                for name, (value, flag, _) in carry.items()
            }
            verbatim = [*picked, *(name for name, carried in carry.items() if carried.verbatim)]
            raw = rows.read({**picked, **extras}, verbatim, quietly=True)
            *key, item = raw.columns[: len(picked)]
            carried = dict(zip(carry, raw.columns[len(picked) :], strict=True))
            run = rows.run
            sql = run.view(
                "sources/lines",
                raw=raw.sql,
                key=key,
                item=item,
                carried=list(carried.values()),
                distinct=False,
            )
            read, baskets = run.fetch_one("sources/census", raw=raw.sql, lines=sql, key=key)
            key_names = [column.name for column in picked.values()][:-1]
            yield Lines(run, rows.origin, sql, key, key_names, item, carried, read, baskets)

    def pick(self, rows: Rows) -> dict[str, Column]:
        """The key's columns and then the item's, by the names that the lines give them."""
        key = rows.columns_named(self.basket, "--basket")
        item = rows.column(self.item, "--item")
        if item in key:
            raise InputError(f"{item.name} cannot be both the basket and the item. Check --basket and --item.")
        if item.kind is Kind.LIST:
            raise InputError(f"{item.name} holds lists. Unnest it in a SELECT first.")
        return dict(zip([*key_aliases(len(key)), "item"], [*key, item], strict=True))


def key_aliases(count: int) -> list[str]:
    return ["basket"] if count == 1 else [f"basket_{i + 1}" for i in range(count)]
