"""The table that remembers which files each loaded table holds, by their content."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from sqlmine.engine.constants import by_column, written_out
from sqlmine.engine.database import Database
from sqlmine.engine.store import Publication, Stored
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Literal, Name, Table
from sqlmine.errors import InputError
from sqlmine.sources.text.decoding import partition_of

log = logging.getLogger("sqlmine")

LEDGER = "sqlmine_loads"
VERSION = 1


class Entry(NamedTuple):
    fingerprint: str
    file: str
    size: int  # the bytes that the table's rows came from: 0 if the files gave none


class Ledger:
    def __init__(self, db: Database, table: Name, kept: Stored | None, reading: str, is_stream: bool) -> None:
        """`kept` is the table, if its rows stay. `reading` is what picks other rows out of the same file."""
        if table.parts[-1].lower() == LEDGER:
            raise InputError(f"{LEDGER} is where sqlmine notes the files it has loaded. Choose another name.")
        self._db = db
        self._name = Name(*table.parts[:-1], LEDGER)
        self._table = Literal(table.parts[-1].lower())
        self._reading = reading.encode()
        self._is_stream = is_stream
        self._has_ledger = db.home.find(self._name)
        self._held, self.made_table = self._entries(kept) if kept else ([], True)
        self._new: list[Future[Entry]] = []
        self._hashing = ThreadPoolExecutor(1)  # beside the reading, unless it must come first

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hashing.shutdown(cancel_futures=True)

    def new_files(self, files: Sequence[Path]) -> list[Path]:
        """Those that the table does not hold, and that are no copy of another of them."""
        entries = {file: self._hashing.submit(self._entry, file) for file in files}
        sizes, originals = Counter(file.stat().st_size for file in files), dict[str, Path]()
        # The parts of one export, as Spark names them, may be alike by chance.
        for file in [file for file in files if sizes[file.stat().st_size] > 1 and not file.name.startswith("part-")]:
            if (original := originals.setdefault(entries[file].result().fingerprint, file)) != file:
                log.warning(f"Left out {file}, which is a copy of {original.name}.")
                del entries[file]
        if held := {entry.fingerprint for entry in self._held}:
            entries = {file: entry for file, entry in entries.items() if entry.result().fingerprint not in held}
            for file, entry in entries.items():
                self._refuse_grown(file, entry.result())
        self._new = list(entries.values())
        return list(entries)

    def has_name_of(self, file: Path) -> bool:
        """Whether the table holds rows from a file that was in the same place."""
        return not self._is_stream and _name(file) in self._held_names

    @cached_property
    def _held_names(self) -> set[str]:
        return {entry.file for entry in self._held}

    def publications(self, has_rows: bool) -> list[Publication]:
        """What to publish together with the table."""
        if not (self._new or self._has_ledger):
            return []
        local = self._db.local
        entries = [entry.result() if has_rows else entry.result()._replace(size=0) for entry in self._new]
        files = by_column({"fingerprint": str, "file": str, "bytes": int}, entries)
        context = {
            "files": written_out(local.dialect, files),
            "table": self._table,
            "version": VERSION,
            "made_table": self.made_table,
            "now": Literal(datetime.now(UTC).replace(tzinfo=None, microsecond=0)),
        }
        rows = Table(f"{subquery(render('sources/ledger_rows', local.dialect, context))} AS entries", len(self._new))
        stale = None if self._held else (Name("table_name"), self._table)
        return [Publication(local, rows, self._name, False, append=True, clearing=stale)]

    def _entries(self, table: Stored) -> tuple[list[Entry], bool]:
        """Its files, and whether load made it. A table that has been emptied since has none."""
        if not self._has_ledger:
            return [], False
        home = self._db.home
        context = {"ledger": self._has_ledger.name, "table": table.name, "name": self._table}
        rows = home.fetch(render("sources/ledger", home.dialect, context))
        if any(version != VERSION for version, *_ in rows):
            raise InputError(f"{LEDGER} was written by another version of sqlmine. Use that one, or --replace.")
        return [Entry(*entry) for _, _, *entry in rows if entry[-1]], any(made for _, made, *_ in rows)

    def _entry(self, file: Path) -> Entry:
        size = file.stat().st_size
        return Entry(self._fingerprint(file, size), "-" if self._is_stream else _name(file), size)

    def _fingerprint(self, file: Path, size: int) -> str:
        digest = hashlib.sha256(self._reading + "".join(partition_of(file).values()).encode(errors="replace"))
        with file.open("rb") as content:
            while size and (chunk := content.read(min(size, 1 << 20))):
                digest.update(chunk)
                size -= len(chunk)
        return digest.hexdigest()

    def _refuse_grown(self, file: Path, now: Entry) -> None:
        earlier = [entry for entry in self._held if entry.file == now.file and 0 < entry.size < now.size]
        for entry in sorted(earlier, key=lambda entry: entry.size)[-20:]:
            if self._fingerprint(file, entry.size) == entry.fingerprint and _has_rows(file, entry.size):
                raise InputError(
                    f"{'The input' if self._is_stream else file} has grown since it was loaded, so appending it would "
                    "store its earlier rows twice. Nothing was added.\nTry: --replace, or a file of only the new rows"
                )


def _name(file: Path) -> str:
    return str(file.resolve()).encode(errors="replace").decode()


def _has_rows(file: Path, size: int) -> bool:
    """Whether its first `size` bytes hold more than a header."""
    with file.open("rb") as content:
        return len(content.readline()) < size
