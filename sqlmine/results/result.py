"""A finished table in an engine."""

import functools
import html
import os
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from sqlmine.checks import plain_option
from sqlmine.engine.database import Database
from sqlmine.engine.extras import require
from sqlmine.engine.run import Run, start_run
from sqlmine.engine.store import Publication, Row, Stored
from sqlmine.engine.templates import render
from sqlmine.engine.values import Name, Sql, Table
from sqlmine.errors import GuardError, InputError
from sqlmine.results import files
from sqlmine.results.origin import Origin

if TYPE_CHECKING:
    import altair
    import pandas
    import pyarrow


class Result:
    """Rows that stay in the engine until they are asked for. They last until the database is closed."""

    noun = "rows"

    def __init__(
        self, db: Database, run: Run, table: Table, *, order: Sequence[Sql], origin: Origin, source_rows: int
    ) -> None:
        self.db = db
        self.engine = run.engine
        self.table = table
        self.order = order
        self.origin = origin
        self.source_rows = source_rows
        self.statements = run.statements
        self.options: dict[str, object] = {}  # those given, for a report
        self.made_at = time.time()
        run.keep(table)
        weakref.finalize(self, run.engine.abandoned.append, table)

    def __len__(self) -> int:
        return self.table.rows

    def __repr__(self) -> str:
        return f"<{len(self):,} {self.noun} from {self.origin.title}>"

    @property
    def columns(self) -> list[str]:
        self.db.check_open()
        return [column.name for column in self.engine.describe(f"SELECT * FROM {self.table}")]

    def head(self, rows: int = 20) -> list[dict[str, Any]]:
        """The first rows, as dictionaries."""
        columns = self.columns
        found = self.fetch("results/ordered", order=self.order, count=int(rows))
        return [dict(zip(columns, row, strict=True)) for row in found]

    def fetch(self, template: str, **context: object) -> list[Row]:
        """The few rows that a template makes of the result's, which it knows as `rows`."""
        select = render(template, self.engine.dialect, {"rows": self.table, **context})
        with self.engine.sorting():
            return self.engine.fetch(select)

    def to_arrow(self) -> "pyarrow.Table":
        with self.in_duckdb() as table:
            context = {"rows": table, "order": self.order, "count": None}
            return self.db.local.fetch_arrow(render("results/ordered", self.db.local.dialect, context))

    def to_pandas(self) -> "pandas.DataFrame":
        require("pandas", extra="pandas")
        import pandas

        table = self.to_arrow()
        frame: pandas.DataFrame = table.to_pandas()
        for name, column in zip(table.column_names, table.columns, strict=True):
            if column.null_count and column.type == "int64":  # as floats, long ids would change
                frame[name] = column.to_pandas(types_mapper=lambda _: pandas.Int64Dtype())
        return frame

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write a .csv, .parquet, .json or .html file; `-` is CSV on standard output."""
        path = Path(path).expanduser()
        self.check_file(path)
        if path.suffix.lower() == files.PAGE:
            with files.replacing(path) as aside:
                aside.write_text(self._as_html(), encoding="utf-8")
            return
        with self.in_duckdb() as table:
            files.write_file(self.db.local, table, self.order, path)

    def plot(self, name: str | None = None) -> "altair.TopLevelMixin":
        """The first chart of the result's page, or the one with `name` in its title, as an Altair chart."""
        from sqlmine.report.page import plot

        return plot(self, name)

    def _as_html(self) -> str:
        from sqlmine.report.page import as_html  # late, as pages know every kind of result

        return as_html([self])

    def _repr_html_(self) -> str | None:
        if self.db.is_closed:
            return None
        page = html.escape(self._as_html())
        return f'<iframe srcdoc="{page}" sandbox="allow-scripts" style="width:100%;height:720px;border:0"></iframe>'

    def save(self, table: str, replace: bool = False) -> None:
        """Publish the rows as a table of the database."""
        self.db.home.publish([self.publication(table, replace)], self.db.local)

    def publication(self, table: str, replace: bool, loses_rows: bool = True) -> Publication:
        """What `save` publishes, once every check has passed."""
        name = Name.parse(table)
        if existing := check_table(self.db, name, replace):
            self.origin.protect_table(self.db.home, existing)
            if loses_rows:
                self._protect_from_empty_source(f"The table {name}")
        return Publication(self.engine, self.table, name, replace, self.order)

    def check_file(self, path: Path) -> None:
        if str(path) == files.STANDARD_OUTPUT:
            return
        files.check_path(path)
        self.origin.protect_file(path, self.db.home)
        if path.exists():
            self._protect_from_empty_source(str(path))

    @contextmanager
    def in_duckdb(self) -> Iterator[Table]:
        """The rows as a table of the embedded engine, which sorts as usual even on a borrowed connection."""
        self.db.check_open()
        if self.engine is self.db.local:
            with self.engine.sorting():
                yield self.table
        else:
            with start_run(self.db.local) as run:
                yield self.engine.download(f"SELECT * FROM {self.table}", self.db.local, run.new_name("copy"))

    def _protect_from_empty_source(self, earlier: str) -> None:
        if not self.source_rows:
            raise empty_source(self.origin, earlier)


def empty_source(origin: Origin, earlier: str) -> GuardError:
    return GuardError(
        f"{origin.title} gave no rows, and an empty source never replaces an earlier result. "
        f"{earlier} is unchanged. Check the source and --where."
    )


def check_table(db: Database, name: Name, replace: bool) -> Stored | None:
    """Refuse a table that could not be written, and return the one that would be replaced."""
    db.check_open()
    if not db.is_named:
        raise InputError("A table needs a database to go into.\nTry: --db shop.duckdb, or --out FILE")
    return db.home.check_target(name, replace)


P = ParamSpec("P")
R = TypeVar("R", bound=Result)


def noting_options(command: Callable[P, R]) -> Callable[P, R]:
    """Give a command its options as plain values, and keep them on its result, with those of its baskets."""

    @functools.wraps(command)
    def noting(*arguments: P.args, **keywords: P.kwargs) -> R:
        keywords.update({name: plain_option(name, value) for name, value in keywords.items()})
        result = command(*arguments, **keywords)
        for name, value in {**getattr(next(iter(arguments), None), "options", {}), **keywords}.items():
            if isinstance(value, str | int | float | os.PathLike) or (isinstance(value, list | tuple) and value):
                result.options[name] = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
        return result

    return noting
