"""The SQL log: every statement with its time and rows, as a script that can be replayed."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Statement:
    sql: str
    seconds: float = 0.0
    rows: int | None = None


class SqlLog:
    def __init__(self, path: Path | None) -> None:
        self._file = path.open("w", encoding="utf-8") if path else None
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
