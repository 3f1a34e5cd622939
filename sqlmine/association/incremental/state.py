"""The state file: a DuckDB database of the tracked itemsets, and their counts in each partition."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal, Sql
from sqlmine.errors import GuardError, InputError, SqlmineError

KIND, FORMAT_VERSION = "incremental itemsets", 1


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
    def __init__(self, local: DuckDB, name: Sql) -> None:
        self._local = local
        self.name = name

    def table(self, name: str) -> Sql:
        return Sql(f"{self.name}.{name}")

    def facts(self, path: Path) -> Facts | None:
        listing = f"SELECT table_name FROM duckdb_tables() WHERE database_name = '{self.name}'"
        tables = {name for (name,) in self._local.fetch(listing)}
        if not tables:
            return None
        kind, version, facts = "", 0, ""
        if "sqlmine_state" in tables:
            ((kind, version, facts),) = self._local.fetch(f"SELECT * FROM {self.table('sqlmine_state')}")
        if kind != KIND:
            raise not_a_state(path)
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} has format {version}, from a newer sqlmine. Upgrade, or give --state another name."
            )
        return msgspec.json.decode(facts, type=Facts)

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
        local = self._local
        text = local.dialect.quote_literal(Literal(msgspec.json.encode(facts).decode()))
        with local.transaction():
            if is_rebuilt:
                local.fetch(render("association/incremental/schema", local.dialect, {"state": self.name}))
            elif dropped:
                local.write(f"DELETE FROM {self.table('counts')} WHERE side IN ({', '.join(map(str, dropped))})")
            local.write(f"DELETE FROM {self.table('labels')}")
            local.write(f"INSERT INTO {self.table('labels')} SELECT id, label FROM {labels}")
            local.write(f"INSERT INTO {self.table('itemsets')} SELECT id, parent, size, items FROM {itemsets}")
            for rows in counts:
                local.write(f"INSERT INTO {self.table('counts')} SELECT * FROM {rows}")
            local.write(f"DELETE FROM {self.table('sqlmine_state')}")
            local.write(f"INSERT INTO {self.table('sqlmine_state')} VALUES ('{KIND}', {FORMAT_VERSION}, {text})")


@contextmanager
def open_state(local: DuckDB, path: Path) -> Iterator[State]:
    if not path.parent.is_dir():
        raise InputError(f"Cannot keep the state in {path}: there is no folder {path.parent}. Create it first.")
    name = Sql(f"{local.token}_state")
    try:
        local.fetch(f"ATTACH {local.dialect.quote_text(str(path.absolute()))} AS {name} (TYPE duckdb, READ_WRITE)")
    except SqlmineError as error:
        if "Could not set lock" in str(error):
            raise GuardError(f"Another run is using the state {path}. Try again when it has ended.") from None
        if "not a valid DuckDB" in str(error) or "handle conflict" in str(error):
            raise not_a_state(path) from None
        raise
    try:
        yield State(local, name)
    finally:
        with suppress(SqlmineError):  # a failed checkpoint loses nothing: the commit is in the WAL
            local.fetch(f"DETACH {name}")


def not_a_state(path: Path) -> InputError:
    return InputError(f"{path} exists and is not the state of an incremental run. Give --state another name.")
