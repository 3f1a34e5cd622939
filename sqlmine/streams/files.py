"""Feeds that the embedded engine reads: a pipe, and files that appear or grow."""

import glob
import gzip
import logging
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, cast

from sqlmine.engine.run import start_run
from sqlmine.engine.values import Literal, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.files import STANDARD_INPUT, check_piped, data_files, find_files
from sqlmine.sources.layouts.choice import Wanted
from sqlmine.sources.rows import Rows
from sqlmine.sources.source import Source
from sqlmine.sources.text.decoding import OPENING_FENCE, suffix_of
from sqlmine.streams.batches import Feed, Take, read_batch, single_item
from sqlmine.streams.marks import after_moves, digest_of, holds, is_zipped_since
from sqlmine.streams.plan import Plan
from sqlmine.streams.state import Facts, FileMark, Framing
from sqlmine.streams.text import (
    BYTES_PER_ROW,
    can_be_cut,
    framing_of,
    header_of,
    options_for_one_column,
    parts_of,
    peek,
)

log = logging.getLogger("sqlmine")

QUIET_SECONDS = 1.0  # a followed file that changed more recently may be half-written
_UNFINISHED = (".tmp", ".part", ".partial", ".crdownload")


class LocalFeed(Feed):
    def __init__(self, baskets: Baskets, plan: Plan, facts: Facts) -> None:
        self._db, self._source, self._plan, self._facts = baskets.db, baskets.source, plan, facts
        self._wanted = replace(baskets.wanted, max_basket_size=None)  # only a whole basket shows its size
        self._part_bytes = plan.batch_rows * BYTES_PER_ROW

    def _take(self, rows: Rows, wanted: Wanted, take: Take, is_cut: bool, is_start: bool) -> None:
        is_ordered = self._plan.window.counts_baskets or not single_item(rows, wanted)
        with self._db.local.using({"preserve_insertion_order": "true"} if is_ordered else {}):
            batch = read_batch(rows, wanted, Sql("row_number() OVER ()") if is_ordered else None, self._plan.time)
        batch.is_cut, batch.is_start = is_cut, is_start
        take(batch)

    def _take_file(self, title: str, path: Path, take: Take, framing: Framing | None, is_cut: bool) -> Framing:
        """Without a `framing`, the file is the start of its text."""
        wanted, options = self._wanted, vars(self._source.file_options)
        if framing and framing.separator:
            options = options | {"separator": framing.separator, "encoding": framing.encoding}
            options |= {"skip": 0, "columns": None, "header": bool(framing.names)}
            wanted = Wanted("lines") if framing.is_basket_per_line else wanted
        with self._opened(title, path, wanted, options) as rows:
            self._take(rows, wanted, take, is_cut, is_start=framing is None)
            return framing or framing_of(rows)

    @contextmanager
    def _opened(self, title: str, path: Path, wanted: Wanted, options: dict[str, Any]) -> Iterator[Rows]:
        where = self._source.where and self._source.where.text
        with Source(self._db, title, where=where or None, **options).open(wanted.expected, [path]) as rows:
            better = options_for_one_column(rows, wanted, options)
            if not better:
                yield rows
                return
        with self._opened(title, path, wanted, options | better) as rows:
            yield rows

    def _take_part(self, title: str, text: bytes, take: Take, framing: Framing | None, is_cut: bool) -> Framing | None:
        if not OPENING_FENCE.sub(b"", text).strip():
            return framing
        header = header_of(framing) if framing else b""
        if text.endswith(b"\r\n"):
            header = header.replace(b"\n", b"\r\n")
        with tempfile.TemporaryDirectory(dir=self._db.local.workdir) as folder:
            path = Path(folder, "part" + suffix_of(Path(title)))
            path.write_bytes(header + text)
            try:
                return self._take_file(title, path, take, framing, is_cut)
            except InputError as error:
                if framing and ", line " in str(error):
                    raise InputError(f"{error}\nThe line's number counts from the start of its batch.") from None
                raise


class PipeFeed(LocalFeed):
    is_live = True

    def __init__(self, baskets: Baskets, plan: Plan, facts: Facts, patience: float) -> None:
        super().__init__(baskets, plan, facts)
        self._name, self._patience = str(baskets.source.source), patience
        self.origin = Origin("standard input")
        check_piped(self._name)

    def pour(self, take: Take, settle: Callable[[], None]) -> None:
        with ExitStack() as stack:
            is_named = self._name != STANDARD_INPUT
            stream: BinaryIO = stack.enter_context(Path(self._name).open("rb")) if is_named else sys.stdin.buffer
            while (start := peek(stream, self._patience)) is None:
                settle()
            if not can_be_cut(start):
                path = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self._db.local.workdir)), "piped")
                with path.open("wb") as copy:
                    copy.write(start)
                    shutil.copyfileobj(stream, copy)
                self._take_file(STANDARD_INPUT, path, take, None, is_cut=False)
                return
            framing = None
            for text, is_last in parts_of(stream, self._part_bytes, self._patience, start):
                framing = self._take_part(STANDARD_INPUT, text, take, framing, bool(framing) or not is_last)
                if not is_last:
                    settle()


class FileFeed(LocalFeed):
    """`ours` are files that the run itself writes. With `again`, it reads just those files, in that order."""

    def __init__(
        self, baskets: Baskets, plan: Plan, facts: Facts, ours: list[Path], follows: bool, again: list[Path] | None
    ) -> None:
        super().__init__(baskets, plan, facts)
        self._title, self._ours, self._follows, self._again = str(baskets.source.source), ours, follows, again
        self._found: list[Path] | None = None
        self._data: list[Path] = []
        self._checked: dict[str, tuple[int, int]] = {}  # the size and time of each file when it was last read
        self.origin = Origin(self._title)

    def pour(self, take: Take, settle: Callable[[], None]) -> None:
        paths = self._listing() if self._again is None else self._again
        changed = [path for path in paths if self._status_if_changed(path)]
        self._facts.files = after_moves(self._facts.files, changed)
        for path in changed:
            if not (status := self._status_if_changed(path)):
                continue
            name = str(path.resolve())
            is_quiet = not (self._follows and 0 <= time.time() - status.st_mtime < QUIET_SECONDS)
            for mark in self._read(path, self._mark_of(path, name), status.st_size, is_quiet, take):
                self._facts.files[name] = mark
                settle()
            if is_quiet:
                self._checked[name] = _stamp(status)

    def _status_if_changed(self, path: Path) -> os.stat_result | None:
        try:
            status = path.stat()
        except FileNotFoundError:
            return None
        return status if status.st_size and self._checked.get(str(path.resolve())) != _stamp(status) else None

    def _listing(self) -> list[Path]:
        found = [f for f in find_files(self._title) if f.resolve() not in self._ours and f.suffix not in _UNFINISHED]
        if found != self._found:
            if not found:
                log.warning(f"{self._title} holds no files for now.")
            self._found, self._data = found, data_files(self._title, found)
            self.origin = Origin(self._title, tuple(self._data))
        return self._data

    def _mark_of(self, path: Path, name: str) -> FileMark | None:
        if (mark := self._facts.files.get(name)) and not holds(path, mark):
            raise InputError(
                f"{path} has changed since it was counted, and counts cannot be taken back.\n"
                "Try: a new name for each new file, or another --state to start afresh"
            )
        return mark

    def _read(self, path: Path, mark: FileMark | None, size: int, is_quiet: bool, take: Take) -> Iterator[FileMark]:
        """Take what is new in a file, and give its mark after each batch."""
        if mark and is_zipped_since(path, mark):
            if is_quiet:
                with gzip.open(path) as rest:
                    list(self._read_text(path, cast(BinaryIO, rest), mark, is_quiet, take))  # no mark fits a part of it
                yield FileMark(size, digest_of(path, size))
            return
        if mark and mark.size == size and not mark.rows_left:
            return
        with path.open("rb") as stream:
            start = stream.read(4096)
            if can_be_cut(start):
                yield from self._read_text(path, stream, mark, is_quiet, take)
            elif is_quiet and start.startswith(b"PAR1"):
                yield from self._read_parquet(path, mark, size, take)
            elif is_quiet:
                self._take_file(str(path), path, take, None, is_cut=False)
                yield FileMark(size, digest_of(path, size))

    def _read_text(
        self, path: Path, stream: BinaryIO, mark: FileMark | None, is_quiet: bool, take: Take
    ) -> Iterator[FileMark]:
        done, framing = (mark.size, mark.framing) if mark else (0, None)
        stream.seek(max(0, done - 1))
        if done and not {b"\n", b"\r"} & {stream.read(1), stream.read(1)}:
            raise InputError(
                f"The last line of {path} was counted while half-written.\n"
                "Try: another --state to start afresh, and write each file under a name that ends in .tmp first"
            )
        stream.seek(done)
        for text, is_last in parts_of(stream, self._part_bytes, is_whole=is_quiet):
            is_cut = not is_last or (bool(done) and (mark is None or done > mark.size))
            framing = self._take_part(str(path), text, take, framing, is_cut)
            done += len(text)
            if text and framing:
                yield FileMark(done, digest_of(path, done), framing=framing)

    def _read_parquet(self, path: Path, mark: FileMark | None, size: int, take: Take) -> Iterator[FileMark]:
        local, source, step = self._db.local, self._source, self._plan.batch_rows
        origin, digest, pattern = Origin(str(path), (path,)), digest_of(path, size), Literal(glob.escape(str(path)))
        source.file_options.refuse_for(origin.title)
        with start_run(local) as run:
            whole = run.view("sources/parquet", paths=[pattern])
            (total,) = run.fetch_one("sources/count", relation=whole)
        for start in range(total - mark.rows_left if mark else 0, total, step):
            with start_run(local) as run:
                part = run.view("streams/parquet_part", path=pattern, start=start, end=start + step)
                rows = Rows(
                    self._db,
                    run,
                    local,
                    part,
                    source.where,
                    origin,
                    holds_still=True,
                    missing=source.file_options.marks,
                )
                self._take(rows, self._wanted, take, is_cut=total > step, is_start=not start)
            yield FileMark(size, digest, rows_left=max(0, total - start - step))


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
