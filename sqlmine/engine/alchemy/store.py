"""A database that sqlmine streams rows out of, and writes results back to."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow
import sqlalchemy

from sqlmine.engine.alchemy import mysql, publishing, sqlite
from sqlmine.engine.cells import as_array
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.duckdb.types import arrow_columns
from sqlmine.engine.log import SqlLog
from sqlmine.engine.store import Publication, Row, Store, Stored
from sqlmine.engine.templates import render
from sqlmine.engine.urls import one_line
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql, Table
from sqlmine.errors import EngineError, InputError, SqlmineError

BATCH_ROWS = 100_000
SAMPLED_ROWS = 1000  # drivers report types loosely, so a column's kind is read off its values
# MySQL's codes for an unknown column, table or function, and for bad syntax.
_BAD_SQL = (1052, 1054, 1060, 1064, 1146, 1305, 1630)


class ForeignDialect(Dialect):
    """Only quoting: no mining SQL is sent to such a database."""

    has_booleans = False

    def __init__(self, engine: sqlalchemy.Engine) -> None:
        self.name = engine.name
        self.has_loose_types = engine.name == "sqlite"
        self.text_type = Sql("CHAR" if engine.name in mysql.NAMES else "VARCHAR")
        self._preparer = engine.dialect.identifier_preparer

    def quote_name(self, name: Name) -> Sql:
        opening, closing = self._preparer.initial_quote, self._preparer.final_quote
        return Sql(".".join(opening + part.replace(closing, closing * 2) + closing for part in name.parts))

    def quote_literal(self, literal: Literal) -> Sql:
        is_written_as_text = self.has_loose_types and isinstance(literal.value, date)
        return super().quote_literal(Literal(str(literal.value)) if is_written_as_text else literal)

    def quote_text(self, text: str) -> str:
        return super().quote_text(text.replace("\\", "\\\\") if self.name in mysql.NAMES else text)


class Foreign(Store):
    def __init__(self, log: SqlLog, engine: sqlalchemy.Engine, is_ours: bool) -> None:
        super().__init__(log)
        self.engine = engine
        self.title = {"sqlite": "SQLite", "mysql": "MySQL", "mariadb": "MariaDB"}.get(engine.name, engine.name)
        self.dialect = ForeignDialect(engine)
        self._is_ours = is_ours
        self._running: tuple[Any, int | None] | None = None  # the driver's connection, and MySQL's number for it
        database = engine.url.database
        is_file = engine.name == "sqlite" and database not in (None, "", ":memory:") and "uri" not in engine.url.query
        self.path = Path(str(database)) if is_file else None

    @contextmanager
    def connected(self) -> Iterator[sqlalchemy.Connection]:
        try:
            connection = self.engine.connect()
        except sqlalchemy.exc.DBAPIError as error:
            reason = one_line(str(error.orig), self.engine.url)
            raise EngineError(f"Cannot connect to {self.title}: {reason}. Check --db.") from None
        with self.explaining(), connection, self._cancelling(connection):
            yield connection

    @contextmanager
    def _cancelling(self, connection: sqlalchemy.Connection) -> Iterator[None]:
        """Let Ctrl-C stop a running query, which neither SQLite's nor MySQL's driver does itself."""
        driver = connection.connection.driver_connection
        assert driver is not None
        if self.engine.name == "sqlite":
            driver.set_progress_handler(lambda: 0, 100_000)  # Python handles signals only while it runs
        session = connection.scalar(sqlalchemy.func.connection_id()) if self.engine.name in mysql.NAMES else None
        self._running = driver, session
        try:
            yield
        except (KeyboardInterrupt, sqlalchemy.exc.OperationalError) as error:
            if not isinstance(error, KeyboardInterrupt) and str(error.orig) != "interrupted":
                raise
            with suppress(Exception):
                self.cancel()
            raise KeyboardInterrupt from None
        finally:
            self._running = None
            if self.engine.name == "sqlite" and not connection.invalidated:
                driver.set_progress_handler(None, 0)

    def cancel(self) -> None:
        driver, session = self._running or (None, None)
        if session:
            with self.engine.connect() as other:
                other.exec_driver_sql(f"KILL {int(session)}")
        elif stop := getattr(driver, "interrupt", None) or getattr(driver, "cancel", None):
            stop()

    @property
    def address(self) -> str:
        return super().address if self.path else self.engine.url.set(password=None).render_as_string()

    def fetch(self, sql: str) -> list[Row]:
        with self.running(sql), self.connected() as connection:
            return [tuple(row) for row in _execute(connection, sql)]

    def fetch_first(self, select: str, rows: int) -> list[Row]:
        return self.fetch(self._limited(select, rows))

    def _limited(self, select: str, rows: int) -> str:
        """Not every database has LIMIT."""
        sample = sqlalchemy.select(sqlalchemy.text("*")).select_from(sqlalchemy.text("described")).limit(rows)
        limited = str(sample.compile(self.engine, compile_kwargs={"literal_binds": True}))
        return limited.replace("described", f"(\n{select}\n) described")

    def check(self, select: str) -> None:
        self.describe(select, rows=0)

    def describe(self, select: str, rows: int = SAMPLED_ROWS) -> list[Column]:
        if self.dialect.has_loose_types:
            sqlite.refuse_dates_as_numbers(select)
        with self.connected() as connection:
            result = _execute(connection, self._limited(select, rows))
            found = self._arrow_maker(result)(result.all()).schema
            columns = [
                Column(column.name, Kind.UNKNOWN, "") if type == pyarrow.null() else column
                for column, type in zip(arrow_columns(found), found.types, strict=True)
            ]
            return sqlite.as_declared(connection, select, columns) if rows and self.dialect.has_loose_types else columns

    def describe_table(self, name: Name) -> list[Column]:
        """A column declared as text is text, even if the sampled rows have no value in it."""
        with self.connected() as connection:
            declared = sqlalchemy.inspect(connection).get_columns(name.parts[-1], name.parts[0])
        texts = {column["name"] for column in declared if isinstance(column["type"], sqlalchemy.String)}
        return [Column(c.name, Kind.TEXT, "VARCHAR") if c.name in texts else c for c in super().describe_table(name)]

    def catalog(self, table: str | None = None) -> list[Stored]:
        return self._listed(self.default_schema()[0], table)

    def find(self, name: Name) -> Stored | None:
        *schema, table = name.parts
        found = self._listed(schema[-1] if schema else self.default_schema()[0], table)
        return next((stored for stored in found if stored.name.parts[-1] == table), next(iter(found), None))

    def _listed(self, schema: str, table: str | None) -> list[Stored]:
        if self.path and not self.path.exists():  # connecting would create it
            return []
        with self.connected() as connection:
            inspector = sqlalchemy.inspect(connection)
            schemas = inspector.get_schema_names()
            if schema not in schemas and not (schema := next((s for s in schemas if s.lower() == schema.lower()), "")):
                return []
            views = inspector.get_view_names(schema)
            return [
                Stored(Name(schema, name), name not in views, self._definition(inspector, schema, name, views))
                for name in [*inspector.get_table_names(schema), *views]
                if table is None or name.lower() == table.lower()
            ]

    def _definition(self, inspector: sqlalchemy.Inspector, schema: str, name: str, views: list[str]) -> str:
        with suppress(sqlalchemy.exc.SQLAlchemyError):  # reading it takes a right of its own
            return inspector.get_view_definition(name, schema) if name in views else ""
        return ""

    def referrers(self, table: Name) -> list[str]:
        schema, name = table.parts
        if self.engine.name in mysql.NAMES:  # where SQLAlchemy would parse every table's definition
            context = {"schema": Literal(schema), "table": Literal(name)}
            return [other for (other,) in self.fetch(render("engine/mysql_referrers", self.dialect, context))]
        with self.connected() as connection:
            keys = sqlalchemy.inspect(connection).get_multi_foreign_keys(schema)
        return sorted(
            other
            for (_, other), its_keys in keys.items()
            if other != name
            and any(
                key["referred_table"].lower() == name.lower() and key["referred_schema"] in (None, schema)
                for key in its_keys
            )
        )

    def default_schema(self) -> tuple[str, ...]:
        if self.engine.name == "sqlite":
            return ("main",)
        with self.connected() as connection:
            return (connection.dialect.default_schema_name or "",)

    def download(self, select: str, local: DuckDB, name: Sql) -> Table:
        with self.running(select) as statement, self.connected() as connection:
            result = _execute(connection.execution_options(stream_results=True), select)
            batches = itertools.chain([[]], result.partitions(BATCH_ROWS))
            table = local.upload_parts(name, map(self._arrow_maker(result), batches))
            statement.rows = table.rows
        return table

    def _arrow_maker(self, result: sqlalchemy.CursorResult[Any]) -> Callable[[Sequence[Sequence[Any]]], pyarrow.Table]:
        """What makes a table of some of the result's rows. Its cursor is gone once all are fetched."""
        names, descriptions = list(result.keys()), result.cursor.description

        def as_arrow(rows: Sequence[Sequence[Any]]) -> pyarrow.Table:
            columns: Iterable[Sequence[object]] = zip(*rows, strict=True) if rows else [()] * len(names)
            if self.engine.name in mysql.NAMES:
                columns = map(mysql.as_meant, columns, descriptions)
            return pyarrow.table(list(map(as_array, columns)), names=names)

        return as_arrow

    def publish(self, publications: Sequence[Publication], local: DuckDB) -> None:
        targets = [(publication, self.target(publication)) for publication in publications]
        with self.connected() as connection:
            publishing.publish(connection, [(p, Name.parse(name.text), exists) for p, (name, exists) in targets], local)

    def explain(self, error: Exception) -> SqlmineError | None:
        if not isinstance(error, sqlalchemy.exc.SQLAlchemyError):
            return None
        cause = getattr(error, "orig", None) or error
        message = one_line(str(cause), self.engine.url)
        is_bad_sql = getattr(cause, "sqlite_errorname", "") == "SQLITE_ERROR" or cause.args[:1] in zip(_BAD_SQL)
        if is_bad_sql or isinstance(error, sqlalchemy.exc.ProgrammingError | sqlalchemy.exc.DataError):
            return InputError(message)
        return EngineError(f"{self.title} failed: {message}")

    def close(self) -> None:
        if self._is_ours:
            self.engine.dispose()


def _execute(connection: sqlalchemy.Connection, sql: str) -> sqlalchemy.CursorResult[Any]:
    """As it stands: neither `:name` nor `%` marks a parameter."""
    return connection.exec_driver_sql(sql, execution_options={"no_parameters": True})
