"""An open source: its columns, and a way to get its rows into the engine that mines."""

import difflib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.run import Run
from sqlmine.engine.store import Store
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Column, Name, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin

ColumnNames = str | Sequence[str]  # a list, or text with commas


class Relation(NamedTuple):
    """Rows in the run's engine that stay the same however often they are read. Give `sql` an alias."""

    sql: Sql
    columns: list[Column]


class Rows:
    def __init__(
        self, run: Run, store: Store, relation: Sql, where: Sql | None, origin: Origin, *, holds_still: bool
    ) -> None:
        self.run = run
        self.origin = origin
        self.relation = relation  # what follows FROM, in `store`
        self.where = where
        self._store = store
        self._holds_still = holds_still
        try:
            self.columns = store.describe(f"SELECT * FROM {relation}")
        except InputError as error:
            raise InputError(f"Cannot read {origin.title}: {error}") from None

    def column(self, name: str, flag: str) -> Column:
        """The column that the user means by `name`, given for `flag`."""
        for fold in (str, str.lower, lambda text: text.strip().strip('"').casefold()):
            found = [column for column in self.columns if fold(column.name) == fold(name)]
            if len(found) == 1:
                return found[0]
        names = [column.name for column in self.columns]
        nearest = max(names, key=lambda other: _likeness(name, flag, other))
        listed = ", ".join(names[:30]) + (", …" if len(names) > 30 else "")
        suggestion = f'"{nearest}"' if " " in nearest else nearest
        raise InputError(
            f'{self.origin.title} has no column "{name}". Its columns are {listed}.\nTry: {flag} {suggestion}'
        )

    def columns_named(self, names: ColumnNames, flag: str) -> list[Column]:
        if isinstance(names, str):
            is_one_name = any(column.name == names for column in self.columns)
            names = [names] if is_one_name else names.split(",")
        return list(dict.fromkeys(self.column(name, flag) for name in names))

    def read(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str] = ()) -> Relation:
        """The rows that pass `--where`, with each column or condition under the name that maps to it.

        A text file's columns are typed by what they hold, except those named in `verbatim`.
        """
        select = self.select(columns, verbatim)
        run = self.run
        if self._store is not run.engine:
            assert isinstance(run.engine, DuckDB)  # only the embedded engine mines copies
            sql: Sql = self._store.download(select, run.engine, run.new_name("source"))
        elif self._holds_still and not any(isinstance(c, Sql) for c in (self.where, *columns.values())):
            sql = subquery(select)
        else:  # a view or a condition may be slow, or answer differently each time
            sql = run.engine.create(run.new_name("source"), [select])
        return Relation(sql, run.describe(sql))

    def select(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str] = ()) -> str:
        """The checked SELECT behind `read`."""
        select = select_columns(self._store.dialect, self.relation, columns, self.where)
        try:
            self._store.describe(select)
        except InputError as error:
            raise InputError(f"Cannot apply the condition to {self.origin.title}: {error}") from None
        return select


def select_columns(dialect: Dialect, relation: Sql, columns: Mapping[str, Column | Sql], where: Sql | None) -> str:
    picked = [(Name(name), value) for name, value in columns.items()]
    return render("sources/select", dialect, {"relation": relation, "columns": picked, "where": where})


def _likeness(typed: str, flag: str, name: str) -> float:
    usual = {"--basket": "order invoice transaction receipt", "--item": "product sku stock article"}
    hints = [typed.lower(), *usual.get(flag, "").split()]
    return sum(hint in name.lower() for hint in hints) + difflib.SequenceMatcher(a=hints[0], b=name.lower()).ratio()
