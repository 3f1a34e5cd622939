"""A DuckDB file: attached read-only, and writable only for the moment of publishing."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.log import SqlLog
from sqlmine.engine.settings import Settings
from sqlmine.engine.store import Stored
from sqlmine.engine.values import Literal, Name
from sqlmine.errors import EngineError, InputError, SqlmineError

SECONDS_TO_OPEN = 10  # long enough for another run to publish
SECONDS_TO_PUBLISH = 60  # long enough for another run to finish reading


class DuckDBFile(DuckDB):
    path: Path

    def __init__(self, log: SqlLog, settings: Settings, path: Path) -> None:
        super().__init__(log, settings)
        self.path = path.absolute()
        # Views in the file may name its catalog, which DuckDB calls after the file.
        stem = path.name.lstrip(".").split(".")[0]
        self._name = stem + "_db" if stem.lower() in ("main", "temp", "system", "memory") else stem
        self._catalog = self.dialect.quote_name(Name(self._name))
        self._is_attached = False
        try:
            self._attach_to_read()
        except BaseException:
            self.close()
            raise

    def catalog(self, table: str | None = None) -> list[Stored]:
        self._attach_to_read()
        return super().catalog(table)

    @contextmanager
    def session(self) -> Iterator[None]:
        self._attach_to_read()
        yield

    def release(self) -> None:
        self._detach()

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._detach()
        self._attach("READ_WRITE", SECONDS_TO_PUBLISH)
        try:
            with super().writing():
                yield
        finally:
            self._detach()
            with suppress(EngineError):  # a waiting run took its turn; the next read here waits for it
                self._attach("READ_ONLY", patience=0)

    def _attach_to_read(self) -> None:
        if not self._is_attached and self.path.exists():  # a missing file is made by the first result
            self._attach("READ_ONLY", SECONDS_TO_OPEN)

    def _attach(self, mode: str, patience: float) -> None:
        path = self.dialect.quote_literal(Literal(str(self.path)))
        deadline = time.monotonic() + patience
        while not self._is_attached:
            self.log.control.raise_if_stopped()
            try:
                self.fetch(f"ATTACH {path} AS {self._catalog} (TYPE duckdb, {mode})")
                self._is_attached = True
            except SqlmineError as error:
                self._wait_or_explain(str(error), deadline, patience)
        self.fetch(f"USE {self._catalog}.main")

    def _wait_or_explain(self, message: str, deadline: float, patience: float) -> None:
        if "not a valid DuckDB" in message:
            raise InputError(f"{self.path} is not a DuckDB file. For SQLite, try: --db sqlite:///{self.path}") from None
        if not any(sign in message for sign in ("Could not set lock", "already open", "handle conflict")):
            raise EngineError(f"Cannot open {self.path}: {message}") from None
        if time.monotonic() > deadline:
            raise EngineError(
                f"{self.path} is locked by another connection, and stayed so for {patience} s. Close that "
                "connection, or in Python pass it to sqlmine.connect()."
            ) from None
        time.sleep(random.uniform(0.05, 0.3))  # uneven, so that two waiting runs fall out of step

    def _detach(self) -> None:
        if self._is_attached:
            self.fetch("USE memory")
            self._is_attached = False
            with suppress(EngineError):  # a failed checkpoint loses nothing: the commit is in the WAL
                self.fetch(f"DETACH {self._catalog}")
