"""One piece of work on an engine: render a step, store it, read a few numbers back."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.engine import Engine, Hint
from sqlmine.engine.log import Statement
from sqlmine.engine.store import Row
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Column, Sql, Table
from sqlmine.errors import SqlmineError

if TYPE_CHECKING:
    import pyarrow


class Steps(ABC):
    """Where the steps of an algorithm go: to an engine, or into a printed query."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._shared: dict[str, object] = {}

    def share(self, **context: object) -> None:
        """Give these values to every later step."""
        self._shared.update(context)

    def render(self, template: str, context: Mapping[str, object]) -> str:
        return render(template, self.dialect, {**self._shared, **context})

    def store(self, template: str, label: str = "", hint: Hint | None = None, /, **context: object) -> Table:
        """Keep a template's rows for later steps, under a name made from `label` or the template's own."""
        return self.store_parts(template, [context], label, hint)

    @abstractmethod
    def store_parts(
        self, template: str, parts: Sequence[Mapping[str, object]], label: str = "", hint: Hint | None = None
    ) -> Table:
        """One table from several renderings of a template, worked out one at a time."""

    def parts_for(self, groups: float, rescanned: int) -> int:
        """Into how many parts to divide an aggregate of so many groups, if each must read `rescanned` rows again."""
        return 1

    @abstractmethod
    def view(self, template: str, label: str = "", /, **context: object) -> Sql:
        """A template as a relation that each step using it works out afresh. Give it an alias."""

    @abstractmethod
    def finish(self, template: str, /, **context: object) -> Table:
        """Store a result."""

    def spread(self, table: Table) -> Sql:
        """See Engine.spread."""
        return table

    def dealt(self, rows: Sql, key: Sql, groups: float) -> Sql:
        """See Engine.dealt."""
        return rows

    def drop(self, *tables: Sql) -> None:  # noqa: B027
        """Free tables that no later step reads."""


class Run(Steps):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine.dialect)
        self.engine = engine
        self.statements: list[Statement] = []
        self._scratch: set[str] = set()

    def parts_for(self, groups: float, rescanned: int) -> int:
        for_speed = min(groups / (self.engine.cached_groups or math.inf), groups / max(1, 2 * rescanned))
        return max(1, round(for_speed), math.ceil(4 * groups / (self.engine.batch_rows or math.inf)))

    def view(self, template: str, label: str = "", /, **context: object) -> Sql:
        return subquery(self.render(template, context))

    def store_parts(
        self, template: str, parts: Sequence[Mapping[str, object]], label: str = "", hint: Hint | None = None
    ) -> Table:
        selects = [self.render(template, part) for part in parts]
        return self.engine.create(self.new_name(label or template.rpartition("/")[2]), selects, hint)

    def finish(self, template: str, /, **context: object) -> Table:
        """Store a result: a table that outlives the run, if the run succeeds and calls `keep` on it."""
        select = self.render(template, context)
        return self.engine.create(self.new_name("result", lasting=True), [select])

    def upload(self, label: str, rows: "pyarrow.Table", lasting: bool = False) -> Table:
        """Store a summary made in Python, such as centres or a lookup."""
        return self.engine.upload(self.new_name(label, lasting), rows)

    def fetch(self, template: str, /, **context: object) -> list[Row]:
        return self.engine.fetch(self.render(template, context))

    def fetch_one(self, template: str, /, **context: object) -> Row:
        (row,) = self.fetch(template, **context)
        return row

    def describe(self, relation: Sql) -> list[Column]:
        return self.engine.describe(f"SELECT * FROM {relation} AS described")

    def column_names(self, relation: Sql) -> list[str]:
        return [column.name for column in self.describe(relation)]

    def new_name(self, label: str, lasting: bool = False) -> Sql:
        """A name for a scratch table, which is dropped when the run ends."""
        return self.adopt(self.engine.scratch_name(label, lasting))

    def adopt(self, name: Sql) -> Sql:
        self._scratch.add(name.text)
        return name

    def spread(self, table: Table) -> Sql:
        return self.engine.spread(table)

    def dealt(self, rows: Sql, key: Sql, groups: float) -> Sql:
        return self.engine.dealt(rows, key, groups)

    def keep(self, table: Table) -> None:
        self._scratch.remove(table.text)

    def drop(self, *tables: Sql) -> None:
        for table in tables:
            if table.text in self._scratch:
                self.engine.drop(table)
                self._scratch.remove(table.text)

    def drop_all(self) -> None:
        self.drop(*map(Sql, sorted(self._scratch)))


@contextmanager
def start_run(engine: Engine) -> Iterator[Run]:
    """A run whose scratch tables are dropped on success, error and interruption alike."""
    run = Run(engine)
    engine.log.listeners.append(run.statements)
    try:
        with engine.session():
            while engine.abandoned:
                engine.drop(engine.abandoned.pop())
            yield run
            run.drop_all()
    finally:
        engine.log.listeners.pop()
        with suppress(SqlmineError):  # the connection may be what failed
            run.drop_all()
