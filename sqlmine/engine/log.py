"""The SQL log: every statement with its time and rows, as a script that can be replayed."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from sqlmine.engine.control import Control
from sqlmine.errors import InputError

HEADER = "-- The statements that sqlmine ran, each followed by its time and rows.\n\n"


@dataclass
class Statement:
    sql: str
    seconds: float = 0.0
    rows: int | None = None


class SqlLog:
    def __init__(self, path: Path | None) -> None:
        self._file = _open_log(path) if path else None
        self.control = Control()
        self.listeners: list[list[Statement]] = []  # each open run collects its own statements

    @contextmanager
    def record(self, sql: str) -> Iterator[Statement]:
        """Time the statement that the block runs. It is written first, so that a stuck one can be read."""
        statement = Statement(sql)
        self._write(f"{sql};\n")
        start, outcome = time.perf_counter(), ", failed"
        try:
            yield statement
            outcome = "" if statement.rows is None else f", {statement.rows:,} rows"
        finally:
            statement.seconds = time.perf_counter() - start
            self._write(f"-- {statement.seconds:.3f} s{outcome}\n\n")
            for listener in self.listeners:
                listener.append(statement)

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _write(self, text: str) -> None:
        if self._file:
            self._file.write(text)
            self._file.flush()


def _open_log(path: Path) -> TextIO:
    """Overwrite only an earlier log: a slip of the hand must not cost a source or a database."""
    try:
        if path.is_file() and path.stat().st_size and path.suffix not in (".sql", ".log"):
            with path.open("rb") as earlier:
                if earlier.read(len(HEADER)) != HEADER.encode():
                    raise InputError(f"{path} exists and is not a SQL log. Give --log-sql another name.")
        file = path.open("w", encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write the SQL log {path}: {error.strerror}.") from None
    file.write(HEADER)
    return file
