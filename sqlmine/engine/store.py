"""A place where tables live: what sqlmine needs to read a source from it and publish a result to it."""

import hashlib
import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.log import SqlLog, Statement
from sqlmine.engine.values import Column, Literal, Name, Sql, Table
from sqlmine.errors import GuardError, InputError, SqlmineError

if TYPE_CHECKING:
    import pyarrow

    from sqlmine.engine.duckdb.engine import DuckDB

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Stored:
    """A table or view in a store's catalog."""

    name: Name  # in full, as the catalog spells it
    is_table: bool
    reads: str = ""  # SQL that names whatever it takes its rows from


class Publication(NamedTuple):
    """A finished table, and the name to give its rows."""

    engine: "Store"
    table: Table
    name: Name
    replace: bool
    order: Sequence[Sql] = ()
    append: bool = False  # to a table that is there, matching columns by name
    clearing: tuple[Name, Literal] | None = None  # before appending, delete the rows whose column has this value

    def cleared(self, dialect: Dialect) -> str | None:
        """The condition on the rows that `clearing` deletes."""
        if self.clearing is None:
            return None
        return f"{dialect.quote_name(self.clearing[0])} = {dialect.quote_literal(self.clearing[1])}"


class Store(ABC):
    dialect: Dialect
    title: str
    path: Path | None = None  # of a database that is one file
    has_table_folders = False  # whether a table is a folder of files, which can also be read or written by path

    def __init__(self, log: SqlLog) -> None:
        self.log = log

    @abstractmethod
    def fetch(self, sql: str) -> list[Row]:
        """Run a statement and return its rows, which must be few."""

    def fetch_first(self, select: str, rows: int) -> list[Row]:
        return self.fetch(f"{select}\nLIMIT {rows}")

    @abstractmethod
    def describe(self, select: str) -> list[Column]:
        """The columns of a SELECT, without running it."""

    def describe_table(self, name: Name) -> list[Column]:
        return self.describe(f"SELECT * FROM {self.dialect.quote_name(name)}")

    @abstractmethod
    def catalog(self, table: str | None = None) -> list[Stored]:
        """Tables and views, those that an unqualified name reaches first; or those so named, in any case."""

    @abstractmethod
    def default_schema(self) -> tuple[str, ...]:
        """Where a new table with an unqualified name goes."""

    @abstractmethod
    def download(self, select: str, local: "DuckDB", name: Sql) -> Table:
        """Copy a SELECT's rows into the scratch table `name` of `local`, in bounded memory."""

    @abstractmethod
    def publish(self, publications: Sequence[Publication], local: "DuckDB") -> None:
        """Make every table appear whole, or none. Each is in this store or in `local`."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def explain(self, error: Exception) -> SqlmineError | None:
        """The driver's error in our terms, or None if it is not the driver's."""

    @abstractmethod
    def cancel(self) -> None:
        """From another thread, stop the statement that is running."""

    @contextmanager
    def exclusively(self, work: str) -> Iterator[None]:
        """Refuse to do the same work twice at once. The system frees the lock of a killed process."""
        from filelock import FileLock, Timeout

        # A lock file stays behind, and no other user can open it.
        user = os.getuid() if hasattr(os, "getuid") else ""
        digest = hashlib.sha256(f"{user} {self.address} {work}".encode()).hexdigest()[:16]
        folder = self.path.absolute().parent if self.path else Path(tempfile.gettempdir())
        try:
            lock = FileLock(folder / f".sqlmine-{digest}.lock").acquire(timeout=0)
        except Timeout:
            raise overlapping(work) from None
        with lock:
            yield

    @property
    def address(self) -> str:
        """Tells this database from others that the same machine can reach."""
        return self.path.name if self.path else self.title

    def check(self, select: str) -> None:
        """Raise what is wrong with a SELECT, without running it."""
        self.describe(select)

    def release(self) -> None:  # noqa: B027
        """Until the next run, hold nothing that would keep a writer out."""

    def functions(self) -> dict[str, str]:
        """The SQL of users' own functions, which may read tables, by their names in lower case."""
        return {}

    def folders(self, stored: Stored) -> set[str]:
        """Where a table's files are, or those that a view reads, as paths or URLs."""
        return set()

    def name_for(self, frame: object) -> str | None:
        """The name of a view of a data frame, if it is one of this store's own."""
        return None

    def referrers(self, table: Name) -> list[str]:
        """The other tables whose foreign keys the store would follow, or break, on deleting this one's rows."""
        return []

    def search_path(self) -> list[tuple[str, ...]]:
        return [self.default_schema()]

    def find(self, name: Name) -> Stored | None:
        """The table or view that `name` means. Letter case matters only where two differ by it alone."""
        *schema, table = name.parts
        named = self.catalog(table)
        for place in [tuple(schema)] if schema else self.search_path():
            wanted = (*place, table)
            found = [stored for stored in named if self.is_named(stored.name.parts, wanted)]
            if found:
                return next((s for s in found if s.name.parts[-len(wanted) :] == wanted), found[0])
        return None

    def is_named(self, full: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
        return [part.lower() for part in full[-len(wanted) :]] == [part.lower() for part in wanted]

    def target(self, publication: Publication) -> tuple[Sql, bool]:
        """The quoted name to write to, and whether a table is already there."""
        existing = self.check_target(publication.name, publication.replace or publication.append)
        if existing and (publication.clearing or not publication.append) and (others := self.referrers(existing.name)):
            raise InputError(
                f"{others[0]} has a foreign key to {publication.name}, and would lose or change rows if those were "
                "deleted. Choose another table name."
            )
        parts = publication.name.parts
        name = existing.name if existing else Name(*(self.default_schema() if len(parts) == 1 else ()), *parts)
        return self.dialect.quote_name(name), existing is not None

    def check_target(self, name: Name, replace: bool) -> Stored | None:
        existing = self.find(name)
        if existing and not existing.is_table:
            raise InputError(f"{name} is a view, and a result can only go into a table. Choose another name.")
        if existing and not replace:
            raise InputError(f"The table {name} already exists.\nTry: --replace, or another name")
        return existing

    @contextmanager
    def running(self, sql: str) -> Iterator[Statement]:
        """Log the statement that the block runs, and explain its failure."""
        self.log.control.raise_if_stopped()
        with self.log.record(sql) as statement, self.explaining(sql):
            yield statement

    @contextmanager
    def explaining(self, sql: str = "") -> Iterator[None]:
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            self.log.control.raise_if_stopped()  # the cause, if it was cancelled
            if isinstance(error, SqlmineError | KeyboardInterrupt):
                raise
            explained = self.explain(error)
            if explained is None:
                raise
            if sql:  # a traceback shows it; the command line keeps to one line, and has --log-sql
                explained.add_note(f"The statement was:\n{sql}")
            raise explained from None


def order_by(order: Sequence[Sql]) -> str:
    return f"\nORDER BY {', '.join(map(str, order))}" if order else ""


def python_rows(rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> Iterator[list[Row]]:
    """Arrow rows as batches of tuples, for a driver that takes nothing else."""
    for batch in rows.to_batches() if hasattr(rows, "to_batches") else rows:
        if batch.num_rows:
            yield list(zip(*(column.to_pylist() for column in batch.columns), strict=True))


def overlapping(work: str) -> GuardError:
    return GuardError(f"Another run of the {work} has not ended, so this one did nothing. Try again when it has.")
