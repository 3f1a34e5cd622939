"""What a stream remembers: how far it has read, and its counters. They are saved in one transaction."""

from dataclasses import dataclass

import msgspec

from sqlmine.engine.run import Run
from sqlmine.engine.transfer import transfer
from sqlmine.engine.values import Table
from sqlmine.errors import InputError
from sqlmine.results.state import StateFile, StateFormat

FORMAT = StateFormat("stream", 1, "a stream")


class Framing(msgspec.Struct):
    """How the first part of a text was read, so that later parts are read alike."""

    separator: str | None = None
    names: list[str] = []
    is_basket_per_line: bool = False
    encoding: str | None = None


class FileMark(msgspec.Struct):
    size: int  # the bytes that `digest` stands for
    digest: str
    rows_left: int = 0  # of a Parquet file
    framing: Framing | None = None  # of text that may grow


class TableMark(msgspec.Struct):
    edge: str | None = None  # the highest value of the order column. Baskets that reach it are open.
    reread_from: str | None = None  # where the open baskets begin
    behind: int = 0  # rows below the edge
    ahead: int = 0  # rows from the edge on


class Facts(msgspec.Struct):
    settings: dict[str, str]
    closed: int = 0  # baskets
    open: int = 0  # baskets that count for now, and that more lines may yet join
    now: float | None = None  # the window's clock
    item_kind: str | None = None
    files: dict[str, FileMark] = {}
    table: TableMark = msgspec.field(default_factory=TableMark)
    tables: list[str] = []


@dataclass
class Memory:
    """The facts, with the tables panes, counters and unfinished, which belong to `run` on the embedded engine."""

    run: Run
    facts: Facts
    tables: dict[str, Table]

    def put(self, **tables: Table | None) -> None:
        for name, table in tables.items():
            if name in self.tables:
                self.run.drop(self.tables.pop(name))
            if table is not None:
                self.tables[name] = table

    def save(self, file: StateFile) -> None:
        self.facts.tables = list(self.tables)
        with file.writing(self.facts):
            for name, table in self.tables.items():
                file.put(name, "sources/all", relation=table)


def recall(run: Run, file: StateFile | None, settings: dict[str, str]) -> Memory:
    facts = file.facts(Facts) if file else None
    if file is None or facts is None:
        return Memory(run, Facts(settings), {})
    for flag, value in settings.items():
        if (earlier := facts.settings.get(flag, "")) != value:
            then, now = (_spelled(flag, text) for text in (earlier, value))
            raise InputError(
                f"{file.path} was counted with {then}, and this run has {now}. Its counts cannot be converted.\n"
                "Try: the same options as before, or another --state to start afresh"
            )
    return Memory(run, facts, {name: transfer(file.local, file.table(name), run) for name in facts.tables})


def _spelled(flag: str, value: str) -> str:
    if flag == "source":
        return f"the source {value}"
    return f"--{flag} {value}" if value else f"no --{flag}"
