"""The state file: a DuckDB database of the tracked itemsets, and their counts in each partition."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.templates import render
from sqlmine.engine.values import Sql
from sqlmine.results.state import StateFile, StateFormat, open_state_file

FORMAT = StateFormat("incremental itemsets", 1, "an incremental run")


class Partition(msgspec.Struct):
    value: int | str
    lines: int
    fingerprint: str | None
    side: int = 0  # its number in the table of counts
    baskets: int = 0
    is_recent: bool = False  # added or changed since the state was built


class Facts(msgspec.Struct):
    parameters: str
    floor: int  # an itemset that is not tracked is in fewer baskets of the partitions that are not recent
    partitions: list[Partition]
    level_sizes: list[int]


class State:
    def __init__(self, file: StateFile) -> None:
        self._file = file
        self.name = file.name

    def table(self, name: str) -> Sql:
        return self._file.table(name)

    def facts(self) -> Facts | None:
        return self._file.facts(Facts)

    def write(
        self,
        facts: Facts,
        *,
        is_rebuilt: bool,
        dropped: Sequence[int],
        labels: Sql,
        itemsets: Sql,
        counts: Sequence[Sql],
    ) -> None:
        """In one transaction. `labels` are all of them, `itemsets` and `counts` the additions."""
        local = self._file.local
        with self._file.writing(facts):
            if is_rebuilt:
                local.fetch(render("association/incremental/schema", local.dialect, {"state": self.name}))
            context = {"state": self.name, "dropped": dropped, "labels": labels, "itemsets": itemsets, "counts": counts}
            local.fetch(render("association/incremental/written", local.dialect, context))


@contextmanager
def open_state(local: DuckDB, path: Path) -> Iterator[State]:
    with open_state_file(local, path, FORMAT) as file:
        yield State(file)
