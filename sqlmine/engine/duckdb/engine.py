"""Mining in DuckDB. Scratch tables live in a database of their own, in memory, that spills to disk."""

import glob
import itertools
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import duckdb

from sqlmine.engine.dialect import dialect_named
from sqlmine.engine.duckdb.types import column_of, explain, portable_type
from sqlmine.engine.engine import Engine, Hint
from sqlmine.engine.log import SqlLog
from sqlmine.engine.settings import Settings, parse_size
from sqlmine.engine.store import Publication, Row, Stored, order_by
from sqlmine.engine.templates import render
from sqlmine.engine.values import Column, Literal, Name, Sql, Table
from sqlmine.engine.workdir import make_workdir
from sqlmine.errors import InputError, SqlmineError

if TYPE_CHECKING:
    import pyarrow

T = TypeVar("T")

MOST_BATCH_ROWS = 16_000_000
BYTES_PER_BATCH_ROW = 125
ROW_GROUP = 122_880  # the unit of threading; a database in memory ignores ROW_GROUP_SIZE
MOST_STRANDS = 8

# It aggregates a small lookup first, and then builds the join on the large side: five times slower.
_MISLEADING = "partial_aggregate_pushdown"
_SORTING: dict[str, str | int] = {"default_order": "ASCENDING", "default_null_order": "NULLS_LAST"}
_HINTS: dict[Hint | None, dict[str, str | int]] = {
    # Only for counting: gathering lists into an array this large is three times slower.
    Hint.COUNTER_ARRAY: {"perfect_ht_threshold": 23},
    Hint.JOINS_AS_WRITTEN: {"disabled_optimizers": f"{_MISLEADING},join_order,build_side_probe_side"},
}


class DuckDB(Engine):
    """A new in-memory instance, or the user's own connection, which is left as it was found."""

    dialect = dialect_named("duckdb")
    title = "DuckDB"
    cached_groups = 1_000_000

    def __init__(self, log: SqlLog, settings: Settings, borrowed: duckdb.DuckDBPyConnection | None = None) -> None:
        super().__init__(log)
        self._workdir = make_workdir()
        self.workdir = Path(self._workdir.name)
        self._worker = ThreadPoolExecutor(1)
        self._is_borrowed = borrowed is not None
        self.connection = borrowed or duckdb.connect(config={"temp_directory": str(self.workdir / "spill")})
        self._run_settings: dict[str, str | int] = {
            "preserve_insertion_order": "false",
            "disabled_optimizers": _MISLEADING,
        }
        if borrowed:
            self._refuse_transaction()
        if settings.memory_limit:
            self._run_settings["memory_limit"] = f"{parse_size(settings.memory_limit)}B"
        if settings.threads:
            self._run_settings["threads"] = settings.threads
        if not borrowed:
            self.fetch("SET enable_progress_bar = false")
            self._set(self._run_settings)
        self.fetch(f"ATTACH ':memory:' AS {self.token} (READ_WRITE)")
        memory = parse_size(settings.memory_limit or self._setting("memory_limit"))
        self._strands = min(MOST_STRANDS, settings.threads or int(self._setting("threads")))
        self.batch_rows = min(MOST_BATCH_ROWS, memory // BYTES_PER_BATCH_ROW)

    def fetch(self, sql: str) -> list[Row]:
        with self.running(sql) as statement:
            rows = self._interruptibly(lambda: self.connection.execute(sql).fetchall())
            if sql.startswith(("--", "SELECT")):
                statement.rows = len(rows)
        return rows

    def write(self, sql: str) -> int:
        """Run a statement that stores or copies rows, and return how many."""
        with self.running(sql) as statement:
            rows: int = self._interruptibly(lambda: self.connection.execute(sql).fetchall())[0][0]
            statement.rows = rows
        return rows

    def fetch_arrow(self, select: str) -> "pyarrow.Table":
        with self.running(select) as statement:
            table: pyarrow.Table = self._interruptibly(lambda: self.connection.sql(select).to_arrow_table())
            statement.rows = table.num_rows
        return table

    def _interruptibly(self, work: Callable[[], T]) -> T:
        """DuckDB looks for signals only between tasks, which can be minutes apart: so another thread runs it."""
        future = self._worker.submit(work)
        try:
            return future.result()
        finally:
            while not future.done():
                self.connection.interrupt()
                time.sleep(0.01)  # not a wait on the future: a second Ctrl-C there can leave its lock held

    @contextmanager
    def stream(self, select: str) -> Iterator["pyarrow.RecordBatchReader"]:
        """The rows in batches, in order. No other statement may run within the block."""
        with self.using({"preserve_insertion_order": "true"}):
            with self.running(select):
                rows = self.connection.sql(select).to_arrow_reader(50_000)
            with closing(rows):
                yield rows

    def portable(self, publication: Publication, is_basic: bool = False) -> str:
        """A SELECT of the rows to publish, in types that another database has."""
        described = self.describe(f"SELECT * FROM {publication.table}")
        columns = [(column, Sql(portable_type(column, is_basic))) for column in described]
        context = {"table": publication.table, "columns": columns, "order": publication.order}
        return render("engine/portable", self.dialect, context)

    def describe(self, select: str) -> list[Column]:
        with self.explaining():
            if len(self.connection.extract_statements(select)) != 1:
                raise InputError("A source or condition must be part of one SELECT, with no further statement.")
            relation = self.connection.sql(select)
            return list(map(column_of, relation.columns, relation.types))

    def catalog(self, table: str | None = None) -> list[Stored]:
        context = {"table": table and Literal(table), "scratch": Literal(self.token)}
        rows = self.fetch(render("engine/duckdb_catalog", self.dialect, context))
        return [Stored(Name(*parts), reads is None, reads or "") for *parts, reads in rows]

    def functions(self) -> dict[str, str]:
        return dict(self.fetch(render("engine/duckdb_functions", self.dialect, {})))

    def default_schema(self) -> tuple[str, ...]:
        return self.fetch("SELECT current_database(), current_schema()")[0]

    def search_path(self) -> list[tuple[str, ...]]:
        database, schemas = self.fetch("SELECT current_database(), current_schemas(false)")[0]
        return [("temp", "main"), *((database, schema) for schema in [*schemas, "main"])]

    def is_named(self, full: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
        if len(wanted) != 2:
            return super().is_named(full, wanted)
        readings = (self.default_schema()[0], *wanted), (wanted[0], "main", wanted[1])
        return any(self.is_named(full, reading) for reading in readings)

    def scratch_name(self, label: str, lasting: bool = False) -> Sql:
        return Sql(f"{self.token}.{label}_{next(self._serial)}")

    def create(self, name: Sql, selects: Sequence[str], hint: Hint | None = None) -> Table:
        with self.using(_HINTS.get(hint, {})):
            rows = self.write(f"CREATE TABLE {name} AS\n{selects[0]}")
            rows += sum(self.write(f"INSERT INTO {name}\n{select}") for select in selects[1:])
        return Table(name.text, rows)

    def upload(self, name: Sql, rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> Table:
        with self.viewing(rows) as view:
            return self.create(name, [f"SELECT * FROM {view}"])

    def upload_parts(self, name: Sql, parts: Iterable["pyarrow.Table"]) -> Table:
        """Store batches whose types may differ, as when a column's first values are all NULL."""
        import pyarrow.parquet

        with tempfile.TemporaryDirectory(dir=self.workdir) as folder:
            for number, part in enumerate(parts):
                pyarrow.parquet.write_table(part, Path(folder, f"{number:06}.parquet"))
            files = self.dialect.quote_text(f"{glob.escape(folder)}/*.parquet")
            return self.create(name, [f"SELECT * FROM read_parquet({files}, union_by_name = true)"])

    @contextmanager
    def viewing(self, frame: object) -> Iterator[Sql]:
        """A name for a pandas, Polars or Arrow table."""
        name = f"{self.token}_frame_{next(self._serial)}"
        with self.explaining():
            self.connection.register(name, frame)
        try:
            yield Sql(name)
        finally:
            self.connection.unregister(name)

    def download(self, select: str, local: "DuckDB", name: Sql) -> Table:
        return local.create(name, [select])  # it is the embedded engine itself

    def drop(self, table: Sql) -> None:
        self.fetch(f"DROP TABLE IF EXISTS {table}")

    def holds_still(self) -> bool:
        # Other cursors can write to a borrowed connection's database, unless it is read-only.
        return not self._is_borrowed or self._setting("access_mode").lower() == "read_only"

    @contextmanager
    def session(self) -> Iterator[None]:
        if not self._is_borrowed:
            yield
            return
        self._refuse_transaction()
        with self.using(self._run_settings | _SORTING):
            yield

    def sorting(self) -> AbstractContextManager[None]:
        return self.using(_SORTING if self._is_borrowed else {})

    def _refuse_transaction(self) -> None:
        """A transaction may write to only one database, and failing in it would undo its owner's work."""
        if self.fetch("SELECT txid_current()") == self.fetch("SELECT txid_current()"):
            raise InputError("The DuckDB connection is inside a transaction. Commit it first.")

    def spread(self, table: Table) -> Sql:
        if not 2000 < table.rows < 2 * ROW_GROUP * self._strands:
            return table
        strands = (f"SELECT * FROM {table} WHERE (rowid // 512) % {self._strands} = {i}" for i in range(self._strands))
        return Sql(f"({' UNION ALL '.join(strands)})")

    def slices(self, table: Table, count: int) -> list[Sql]:
        if count <= 1:
            return [self.spread(table)]
        edges = [table.rows * i // count for i in range(count + 1)]
        return [
            Sql(f"(SELECT * FROM {table} WHERE rowid >= {low} AND rowid < {high})")
            for low, high in itertools.pairwise(edges)
        ]

    def publish(self, publications: Sequence[Publication], local: "DuckDB") -> None:
        with self.writing():
            for publication in publications:
                name, exists = self.target(publication)
                select = f"SELECT * FROM {publication.table}{order_by(publication.order)}"
                if exists and publication.append:
                    if cleared := publication.cleared(self.dialect):
                        self.write(f"DELETE FROM {name} WHERE {cleared}")
                    self.write(f"INSERT INTO {name} BY NAME\n{select}")
                else:
                    self.write(f"CREATE OR REPLACE TABLE {name} AS\n{select}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction on the user's database."""
        with self.session(), self.using({"preserve_insertion_order": "true"}), self.transaction():
            yield

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.fetch("BEGIN")
        try:
            yield
            self.fetch("COMMIT")
        except BaseException:
            # Directly, so that no deadline can stop it. A failed COMMIT has rolled back already.
            with suppress(duckdb.Error), self.log.record("ROLLBACK"):
                self.connection.rollback()
            raise

    @contextmanager
    def using(self, settings: dict[str, str | int]) -> Iterator[None]:
        """Change settings for the length of the block."""
        before: dict[str, str | int] = {name: self._setting(name) for name in settings}
        self._set(settings)
        try:
            yield
        finally:
            for name in before.keys() & {"memory_limit", "default_order"}:  # they read back changed: try the default
                self.fetch(f"RESET {name}")
            self._set({name: value for name, value in before.items() if self._setting(name) != value})

    def cancel(self) -> None:
        self.connection.interrupt()

    def explain(self, error: Exception) -> SqlmineError | None:
        return explain(error)

    def close(self) -> None:
        with ExitStack() as stack:
            stack.callback(self._workdir.cleanup)
            stack.callback(self._worker.shutdown)
            if self._is_borrowed:
                with suppress(SqlmineError):  # its owner may have closed it first
                    self.fetch(f"DETACH DATABASE IF EXISTS {self.token}")
            else:
                self.connection.close()

    def _setting(self, name: str) -> str:
        with self.explaining():
            return str(self.connection.execute(f"SELECT current_setting('{name}')").fetchall()[0][0])

    def _set(self, settings: dict[str, str | int]) -> None:
        for name, value in settings.items():
            self.fetch(f"SET {name} = {self.dialect.quote_literal(Literal(value))}")
