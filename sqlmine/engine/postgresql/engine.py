"""Mining in PostgreSQL. A run is one transaction, so whatever ends it early takes its scratch along."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import sqlalchemy

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.duckdb.types import arrow_columns
from sqlmine.engine.engine import Engine, Hint
from sqlmine.engine.log import SqlLog
from sqlmine.engine.postgresql import copying, types
from sqlmine.engine.postgresql.session import Session
from sqlmine.engine.settings import Settings, parse_size
from sqlmine.engine.store import Publication, Stored, order_by
from sqlmine.engine.templates import render
from sqlmine.engine.values import Column, Literal, Name, Sql, Table
from sqlmine.errors import InputError, SqlmineError

if TYPE_CHECKING:
    import pyarrow

LONGEST_NAME = 63  # bytes; PostgreSQL cuts a longer name short in silence
DEFAULT_MEMORY = "1GB"
SCRATCH_COMMENT = Literal("sqlmine scratch: dropped by the next run once its own has ended")
# The plan to switch off. With millions of groups, sorting is twice as fast as hashing; and a bitmap
# join's estimates are too low, so that the planner would sort wide rows.
_HINTS: dict[Hint | None, str] = {Hint.MANY_GROUPS: "enable_hashagg", Hint.JOINS_AS_WRITTEN: "enable_mergejoin"}


class PostgreSQL(Session, Engine):
    cached_groups = 300_000

    def __init__(self, log: SqlLog, settings: Settings, engine: sqlalchemy.Engine) -> None:
        super().__init__(log, engine)
        self._lasting: set[str] = set()
        self._schema = settings.scratch_schema
        self._kind = "UNLOGGED" if self._schema else "TEMPORARY"
        try:
            self._prepare(settings)
        except BaseException:
            super().close()
            raise

    def _prepare(self, settings: Settings) -> None:
        rights = render("engine/postgresql_rights", self.dialect, {"schema": Literal(self._schema)})
        ((is_read_only, may_make_temporary, schema, may_create),) = self.fetch(rights)
        if self._schema and not may_create:
            problem = "this user may not create tables in it" if schema else "there is no such schema"
            raise InputError(f"Cannot use --scratch-schema {self._schema}: {problem}.")
        self._schema = schema
        self.can_mine = not is_read_only and bool(schema or may_make_temporary)
        # A statement may hold a sort and a hash table or two at once, beside the temporary buffers.
        share = parse_size(settings.memory_limit or DEFAULT_MEMORY) // 4 // 1024
        self.fetch(f"SET work_mem = '{share}kB'; SET jit = off")
        with suppress(SqlmineError):  # too late for a pooled connection that has used a temporary table
            self.fetch(f"SET temp_buffers = '{share}kB'")
        if settings.threads:
            self.fetch(f"SET max_parallel_workers_per_gather = {settings.threads - 1}")
        if schema:  # held for as long as the connection lives, to show that its tables are in use
            self.fetch(f"SELECT pg_advisory_lock(hashtextextended('{self.token}', 0))")
        if not is_read_only:
            self._sweep()

    def _sweep(self) -> None:
        query = render("engine/postgresql_abandoned", self.dialect, {"comment": SCRATCH_COMMENT})
        for schema, name in self.fetch(query):
            with suppress(SqlmineError):  # someone built a view on it, or swept it first
                self.drop(self.dialect.quote_name(Name(schema, name)))

    def scratch_name(self, label: str, lasting: bool = False) -> Sql:
        schema = self.dialect.quote_name(Name(self._schema)) if self._schema else "pg_temp"
        name = Sql(f"{schema}.{super().scratch_name(label[:30])}")
        if lasting and self._schema:
            self._lasting.add(name.text)
        return name

    def create(self, name: Sql, selects: Sequence[str], hint: Hint | None = None) -> Table:
        if hint in _HINTS:
            self.fetch(f"SET LOCAL {_HINTS[hint]} = off")
        rows = self.write(f"CREATE {self._kind} TABLE {name} AS\n{selects[0]}")
        rows += sum(self.write(f"INSERT INTO {name}\n{select}") for select in selects[1:])
        if hint in _HINTS:
            self.fetch(f"SET LOCAL {_HINTS[hint]} TO DEFAULT")
        return self._finished(name, rows)

    def upload(self, name: Sql, rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> Table:
        columns = list(map(types.from_duckdb, arrow_columns(rows.schema)))
        self.fetch(f"CREATE {self._kind} TABLE {name} ({', '.join(map(self._definition, columns))})")
        return self._finished(name, copying.copy_in(self, name, rows))

    def _finished(self, name: Sql, rows: int) -> Table:
        if name.text in self._lasting:
            self.fetch(f"COMMENT ON TABLE {name} IS {self.dialect.quote_literal(SCRATCH_COMMENT)}")
        # Nothing analyses a table that no other session sees. A small sample plans well enough.
        self.fetch(f"SET default_statistics_target = 5; ANALYZE {name}")
        return Table(name.text, rows)

    def download(self, select: str, local: DuckDB, name: Sql) -> Table:
        return copying.copy_out(self, select, local, name)

    def drop(self, table: Sql) -> None:
        self.fetch(f"DROP TABLE IF EXISTS {table}")
        self._lasting.discard(table.text)

    def holds_still(self) -> bool:
        return True

    @contextmanager
    def session(self) -> Iterator[None]:
        with self.transaction("REPEATABLE READ"):
            yield

    def check_target(self, name: Name, replace: bool) -> Stored | None:
        _check_lengths(name.parts)
        return super().check_target(name, replace)

    def publish(self, publications: Sequence[Publication], local: DuckDB) -> None:
        with self.transaction():
            for name in sorted(publication.name.parts[-1].lower() for publication in publications):
                self.fetch(f"SELECT pg_advisory_xact_lock(hashtext({self.dialect.quote_text(name)}))")
            for publication in publications:
                self._publish(publication, local)

    def _publish(self, publication: Publication, local: DuckDB) -> None:
        """Rows are replaced in place, which keeps views and grants, and shows readers the old or the new."""
        select = f"SELECT * FROM {publication.table}{order_by(publication.order)}"
        if publication.engine is self:
            columns = self.describe(select)
        else:
            select = local.portable(publication)
            columns = list(map(types.from_duckdb, local.describe(select)))
        _check_lengths(column.name for column in columns)
        name, exists = self.target(publication)
        if exists and publication.append:
            if cleared := publication.cleared(self.dialect):
                self.write(f"DELETE FROM {name} WHERE {cleared}")
        elif exists:
            self.write(f"DELETE FROM {name}")
            self._reshape(name, columns)
        else:
            self.fetch(f"CREATE TABLE {name} ({', '.join(map(self._definition, columns))})")
        into = Sql(f"{name} ({', '.join(map(self._quoted, columns))})")
        if publication.engine is self:
            self.write(f"INSERT INTO {into}\n{select}")
        else:
            with local.stream(select) as rows:
                copying.copy_in(self, into, rows)

    def _reshape(self, name: Sql, columns: list[Column]) -> None:
        present = {column.name: column for column in self.describe(f"SELECT * FROM {name}")}
        changed = [new for new in columns if new != present.get(new.name)]
        if present.keys() == {new.name for new in columns}:  # only types differ, so each keeps its place
            changes = [f"ALTER COLUMN {self._quoted(new)} TYPE {new.type} USING NULL" for new in changed]
        else:
            changes = [f"DROP COLUMN {self._quoted(old)}" for old in present.values() if old not in columns]
            changes += [f"ADD COLUMN {self._definition(new)}" for new in changed]
        if changes:
            self.fetch(f"ALTER TABLE {name} {', '.join(changes)}")

    def _quoted(self, column: Column) -> str:
        return self.dialect.quote_name(Name(column.name)).text

    def _definition(self, column: Column) -> str:
        return f"{self._quoted(column)} {column.type}"

    def close(self) -> None:
        with suppress(SqlmineError):
            if self._lasting and self.connection.closed:
                self.connect()
            for name in sorted(self._lasting):
                self.drop(Sql(name))
        super().close()


def _check_lengths(names: Iterable[str]) -> None:
    for name in names:
        if len(name.encode()) > LONGEST_NAME:
            raise InputError(f"PostgreSQL's names hold at most {LONGEST_NAME} bytes. Shorten {name}.")
