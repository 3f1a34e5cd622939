"""One pinned PostgreSQL connection: temporary tables are visible to no other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
import sqlalchemy

from sqlmine.engine.dialect import dialect_named
from sqlmine.engine.log import SqlLog
from sqlmine.engine.postgresql import types
from sqlmine.engine.store import Row, Store, Stored, overlapping
from sqlmine.engine.templates import render
from sqlmine.engine.urls import one_line
from sqlmine.engine.values import Column, Literal, Name
from sqlmine.errors import EngineError, SqlmineError


class Session(Store):
    dialect = dialect_named("postgresql")
    title = "PostgreSQL"

    def __init__(self, log: SqlLog, engine: sqlalchemy.Engine) -> None:
        super().__init__(log)
        self._engine = engine
        self._types: dict[tuple[int, int], Row] = {}
        self.connect()

    def connect(self) -> None:
        try:
            pooled = self._engine.raw_connection()
        except (psycopg.Error, sqlalchemy.exc.SQLAlchemyError) as error:
            reason = one_line(str(getattr(error, "orig", error)).splitlines()[0], self._engine.url)
            raise EngineError(f"Cannot connect to PostgreSQL: {reason}. Check --db.") from None
        # The driver is used directly: SQLAlchemy would take `:name` for a parameter, and drop the
        # connection on Ctrl-C. It never goes back to the pool, so nothing set here reaches other users.
        self.connection: psycopg.Connection[Any] = pooled.driver_connection  # type: ignore[assignment]
        pooled.detach()
        self._pooled = pooled
        self.connection.rollback()
        self.connection.autocommit = True
        self.connection.prepare_threshold = None
        self.fetch("SET client_encoding = 'UTF8'; SET DateStyle = 'ISO'; SET extra_float_digits = 3")
        with suppress(SqlmineError):  # lets the server stop a killed client's query; not on every system
            self.fetch("SET client_connection_check_interval = 500")

    def fetch(self, sql: str) -> list[Row]:
        with self.running(sql) as statement:
            cursor = self.connection.execute(sql.encode())
            rows = cursor.fetchall() if cursor.description else []
            statement.rows = len(rows) if cursor.description else None
        return rows

    def write(self, sql: str) -> int:
        """Run a statement that stores rows, and return how many."""
        with self.running(sql) as statement:
            statement.rows = self.connection.execute(sql.encode()).rowcount
        return statement.rows

    @contextmanager
    def transaction(self, isolation: str = "READ COMMITTED") -> Iterator[None]:
        """A transaction, unless one is open already."""
        if self.connection.info.transaction_status != psycopg.pq.TransactionStatus.IDLE:
            yield
            return
        self.fetch(f"BEGIN ISOLATION LEVEL {isolation}")
        try:
            yield
            self.fetch("COMMIT")
        except BaseException:
            with suppress(psycopg.Error), self.log.record("ROLLBACK"):  # directly, so that no deadline can stop it
                self.connection.rollback()
            raise

    def describe(self, select: str) -> list[Column]:
        with self.explaining(), self.connection.transaction():
            # Asking for binary results uses the protocol that takes only one statement.
            cursor = self.connection.execute(f"SELECT * FROM (\n{select}\n) AS d LIMIT 0".encode(), binary=True)
            result = cursor.pgresult
            assert result is not None
            keys = [(result.ftype(i), result.fmod(i)) for i in range(result.nfields)]
            for oid, modifier in set(keys) - set(self._types):
                query = render("engine/postgresql_type", self.dialect, {"oid": oid, "modifier": modifier})
                self._types[oid, modifier] = self.connection.execute(query.encode()).fetchall()[0]
        names = [column.name for column in cursor.description or ()]
        return [types.column_of(name, *self._types[key]) for name, key in zip(names, keys, strict=True)]

    def catalog(self, table: str | None = None) -> list[Stored]:
        rows = self.fetch(render("engine/postgresql_catalog", self.dialect, {"table": table and Literal(table)}))
        return [Stored(Name(schema, name), is_table, reads or "") for schema, name, is_table, reads in rows]

    def functions(self) -> dict[str, str]:
        return dict(self.fetch(render("engine/postgresql_functions", self.dialect, {})))

    def referrers(self, table: Name) -> list[str]:
        context = {"table": Literal(self.dialect.quote_name(table).text)}
        return [name for (name,) in self.fetch(render("engine/postgresql_referrers", self.dialect, context))]

    def default_schema(self) -> tuple[str, ...]:
        return (self.fetch("SELECT current_schema()")[0][0] or "public",)

    def search_path(self) -> list[tuple[str, ...]]:
        return [(schema,) for schema in self.fetch("SELECT current_schemas(false)")[0][0]]

    def cancel(self) -> None:
        self.connection.cancel_safe()

    @contextmanager
    def exclusively(self, work: str) -> Iterator[None]:
        """An advisory lock, which holds across machines and ends with the connection."""
        key = f"hashtextextended({self.dialect.quote_text(f'sqlmine {work}')}, 0)"
        # The server takes a moment to notice that a killed holder is gone.
        if not any(self.fetch(f"SELECT pg_sleep({wait}), pg_try_advisory_lock({key})")[0][1] for wait in (0, 1)):
            raise overlapping(work)
        try:
            yield
        finally:
            with suppress(SqlmineError):
                self.fetch(f"SELECT pg_advisory_unlock({key})")

    def explain(self, error: Exception) -> SqlmineError | None:
        if not isinstance(error, psycopg.Error):
            return None
        message = one_line(error.diag.message_primary or str(error), self._engine.url)
        if self.connection.closed:
            return EngineError(f"Lost the connection to PostgreSQL: {message}")
        return types.explain(error, message)

    def close(self) -> None:
        self._pooled.invalidate() if self.connection.closed else self._pooled.close()
