"""Open what `--db` names."""

import os
from pathlib import Path
from typing import Any, Self

import duckdb

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.duckdb.file import DuckDBFile
from sqlmine.engine.engine import Engine
from sqlmine.engine.extras import require
from sqlmine.engine.log import SqlLog
from sqlmine.engine.settings import Settings
from sqlmine.engine.store import Store
from sqlmine.errors import InputError

_PACKAGES = ("pyspark", "sqlalchemy")  # told by name, since importing them is slow


class Database:
    """Where sources are read and results are saved. Results last until it is closed."""

    def __init__(self, home: Store, settings: Settings, is_named: bool, prefers_local: bool) -> None:
        self.home = home
        self.is_named = is_named
        self.prefers_local = prefers_local
        self.is_closed = False
        self._settings = settings
        self._local = home if isinstance(home, DuckDB) else None

    @property
    def local(self) -> DuckDB:
        """The embedded engine, which reads and writes files, and mines what cannot be mined in place."""
        if self._local is None:
            self._local = DuckDB(self.home.log, self._settings)
        return self._local

    @property
    def miner(self) -> Engine:
        """The engine that mines this database's tables."""
        home = self.home
        return home if isinstance(home, Engine) and home.can_mine and not self.prefers_local else self.local

    @property
    def path(self) -> Path | None:
        return self.home.path

    def cancel(self) -> None:
        """From another thread, stop the statement that is running."""
        for store in {self.home, self._local or self.home}:
            store.cancel()

    def check_open(self) -> None:
        if self.is_closed:
            raise InputError(
                "The database is closed, and its results are gone with it. Use or save a result inside "
                "the `with sqlmine.connect(…)` block."
            )

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            try:
                self.home.close()
            finally:
                if self._local not in (None, self.home):
                    self.local.close()
                self.home.log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    db: object = None,
    *,
    log_sql: str | os.PathLike[str] | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
    scratch_schema: str | None = None,
    local: bool = False,
) -> Database:
    """Open a DuckDB file or connection, a SQLAlchemy URL or engine, or Spark. With nothing, mine files."""
    settings = Settings(memory_limit, threads, scratch_schema)
    db = os.environ.get("SQLMINE_DB") or None if db is None else db
    log = SqlLog(Path(log_sql).expanduser() if log_sql else None)
    try:
        return Database(_open(db, log, settings), settings, db is not None, local)
    except BaseException:
        log.close()
        raise


def _open(db: object, log: SqlLog, settings: Settings) -> Store:
    if db is None or db == ":memory:":
        return DuckDB(log, settings)
    if isinstance(db, duckdb.DuckDBPyConnection):
        return DuckDB(log, settings, db)
    package = next((p for c in type(db).__mro__ if (p := c.__module__.partition(".")[0]) in _PACKAGES), None)
    if package == "pyspark" or (isinstance(db, str) and (db == "spark" or db.startswith("sc://"))):
        return _open_spark(db, log, settings)
    if isinstance(db, str) and db.startswith("duckdb:///"):
        return _open(db.removeprefix("duckdb:///"), log, settings)
    if package == "sqlalchemy" or (isinstance(db, str) and "://" in db):
        return _open_sqlalchemy(db, log, settings)
    if isinstance(db, str | os.PathLike):
        return DuckDBFile(log, settings, Path(db).expanduser())
    raise InputError(
        f"Cannot connect to a {type(db).__name__}. Give a DuckDB file or connection, a SQLAlchemy URL or engine, "
        "or a SparkSession."
    )


def _open_spark(db: Any, log: SqlLog, settings: Settings) -> Store:
    require("pyspark", extra="spark")
    from sqlmine.engine.spark.engine import Spark
    from sqlmine.engine.spark.session import open_session

    return Spark(log, *(open_session(db, settings) if isinstance(db, str) else (db, False)))


def _open_sqlalchemy(db: Any, log: SqlLog, settings: Settings) -> Store:
    from sqlmine.engine.urls import engine_for

    is_given = hasattr(db, "engine")
    engine = db.engine if is_given else engine_for(db)
    if engine.name == "postgresql":
        engine = engine if engine.driver == "psycopg" else engine_for(engine.url.set(drivername="postgresql"))
        from sqlmine.engine.postgresql.engine import PostgreSQL

        return PostgreSQL(log, settings, engine)
    from sqlmine.engine.alchemy.store import Foreign

    return Foreign(log, engine, is_ours=not is_given)
