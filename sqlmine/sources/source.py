"""What a command reads: a file, a data frame, or a table or query in the database."""

import difflib
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlmine.engine.database import Database
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.engine import Engine
from sqlmine.engine.run import Run, start_run
from sqlmine.engine.store import Store
from sqlmine.engine.values import Name, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result
from sqlmine.sources.files import data_files, find_files, is_stream, open_files, spooled
from sqlmine.sources.options import Expected, FileOptions
from sqlmine.sources.rows import Rows

log = logging.getLogger("sqlmine")

_QUERY = re.compile(r"(\s|--[^\n]*\n|/\*.*?\*/|\()*(select|with|from|values)[\s(*]", re.IGNORECASE | re.DOTALL)


def is_query(text: str) -> bool:
    return bool(_QUERY.match(text))


class Source:
    """`source` is a file, folder or glob where one exists; otherwise a table, view or SELECT in `db`."""

    def __init__(self, db: Database, source: object, *, where: str | None = None, **file_options: Any) -> None:
        if not isinstance(db, Database):
            raise InputError(f"Expected the result of sqlmine.connect(…), not a {type(db).__name__}.")
        self.db = db
        if isinstance(source, Result) and source.db is not db:  # no engine of this database can see its table
            source = source.to_arrow()
        self._view_of_frame = db.home.name_for(source)
        self.source = os.fspath(source) if isinstance(source, os.PathLike) else self._view_of_frame or source
        self.where = Sql(where) if where and where.strip() else None
        self.file_options = FileOptions(**file_options)
        self._spooled: Path | None = None

    @property
    def query(self) -> Sql | None:
        """The source as a relation, if it is a SELECT."""
        if isinstance(self.source, str) and is_query(self.source):
            return Sql(f"(\n{self.source.strip().rstrip('; ')}\n) AS source")
        return None

    @property
    def dialect(self) -> Dialect:
        """The dialect that `where` is written in."""
        if isinstance(self.source, Result):
            return self.source.engine.dialect
        if not isinstance(self.source, str) or self.is_stream:
            return self.db.local.dialect
        if not (files := self.files):
            return self.db.home.dialect
        reads_parquet = type(self.db.miner).parquet is not Engine.parquet
        return (self.db.miner if reads_parquet and _are_parquet(files) else self.db.local).dialect

    @property
    def is_stream(self) -> bool:
        return isinstance(self.source, str) and is_stream(self.source)

    @property
    def files(self) -> list[Path]:
        if not isinstance(self.source, str) or self.query:
            return []
        if self.is_stream:
            self._spooled = self._spooled or spooled(self.source, self.db.local.workdir)
            return [self._spooled]
        return find_files(self.source)

    @contextmanager
    def open(self, expected: Expected | None = None, files: list[Path] | None = None) -> Iterator[Rows]:
        """Start a run on the engine that will mine this source, or only some of its `files`."""
        self.db.check_open()
        is_whole = files is None
        if files is None:
            files = (found := self.files) and data_files(str(self.source), found)
        if isinstance(self.source, Result):
            opening = self._open_result(self.source)
        elif not isinstance(self.source, str):
            opening = self._open_frame()
        elif is_whole and (view := self._parquet_in_place(self.source, files)):
            opening = self._open_view(self.source, files, view)
        elif files:
            origin = self._origin("standard input" if self.is_stream else self.source, files)
            opening = open_files(self.db, self.where, origin, self.file_options, expected or Expected())
        else:
            opening = self._open_stored(self.source)
        with opening as rows:
            yield rows

    @contextmanager
    def _open_result(self, result: Result) -> Iterator[Rows]:
        result.db.check_open()
        with start_run(result.engine) as run:
            yield self._rows(run, result.engine, result.table, result.origin, holds_still=True)

    @contextmanager
    def _open_frame(self) -> Iterator[Rows]:
        from sqlmine.sources.frames import as_table, index_names

        local = self.db.local
        with local.viewing(as_table(self.source)) as view, start_run(local) as run:
            rows = self._rows(run, local, view, self._origin("the data frame"), holds_still=False)
            rows.index = [rows.column(str(name), "") for name in index_names(self.source)]
            yield rows

    def _parquet_in_place(self, title: str, files: list[Path]) -> Sql | None:
        """A cluster reads Parquet itself, also from storage that this machine cannot see."""
        if self.query:
            return None
        if files:
            return self.db.miner.parquet([str(Path(title).expanduser().absolute())]) if _are_parquet(files) else None
        return self.db.miner.parquet([title]) if "/" in title else None

    @contextmanager
    def _open_view(self, title: str, files: list[Path], view: Sql) -> Iterator[Rows]:
        with start_run(self.db.miner) as run:
            run.adopt(view)
            yield self._rows(run, run.engine, view, self._origin(title, files, f"`{title}`"), holds_still=False)

    @contextmanager
    def _open_stored(self, title: str) -> Iterator[Rows]:
        home, miner = self.db.home, self.db.miner
        relation, is_table = self.query, False
        if relation:
            title = "the query"
        elif stored := home.find(Name.parse(title)):
            relation, is_table = home.dialect.quote_name(stored.name), stored.is_table
        else:
            raise self._not_found(title)
        with start_run(miner) as run:
            origin = self._origin("the data frame" if self._view_of_frame else title, sql=relation.text)
            holds_still = is_table and miner.holds_still()
            yield self._rows(run, home, relation, origin, holds_still=holds_still, is_computed=not is_table)

    def _rows(
        self, run: Run, store: Store, relation: Sql, origin: Origin, *, holds_still: bool, is_computed: bool = False
    ) -> Rows:
        self.file_options.refuse_for(origin.title)
        return Rows(
            self.db,
            run,
            store,
            relation,
            self.where,
            origin,
            holds_still=holds_still,
            is_computed=is_computed,
            missing=self.file_options.marks,
        )

    def _origin(self, title: str, files: list[Path] | None = None, sql: str = "") -> Origin:
        return Origin(title, tuple(files or ()), f"{sql}\n{self.where or ''}")

    def _not_found(self, title: str) -> InputError:
        if not self.db.is_named and len(title) < 256 and Path(title).expanduser().is_dir():
            return InputError(f"The folder {title} holds no files.")
        if not self.db.is_named:
            return InputError(f"There is no file {title}. If it is a table, name its database with --db.")
        if self.db.path and not self.db.path.exists():
            return InputError(f"There is no file {title}, and no database {self.db.path}. Check --db.")
        names = sorted({stored.name.parts[-1] for stored in self.db.home.catalog()})
        nearest = difflib.get_close_matches(title, names, n=8, cutoff=0.5) or names[:8]
        advice = f"Tables it has: {', '.join(nearest)}." if names else "It has no tables."
        return InputError(f"There is no file {title}, and no such table or view in the database. {advice}")


def _are_parquet(files: list[Path]) -> bool:
    return all(file.suffix.lower() == ".parquet" for file in files)
