"""Find a source's files, and open them in the embedded engine."""

import glob
import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlmine.engine.database import Database
from sqlmine.engine.run import start_run
from sqlmine.engine.values import Literal, Sql
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.options import Expected, FileOptions
from sqlmine.sources.rows import Rows
from sqlmine.sources.text.decoding import Format, PlainFile, plain_file, suffix_of
from sqlmine.sources.text.delimited import open_delimited
from sqlmine.sources.text.json_rows import JsonRows
from sqlmine.sources.text.rows import TextRows
from sqlmine.sources.text.table import TextTable
from sqlmine.sources.text.workbook import sheet_as_text

log = logging.getLogger("sqlmine")

STANDARD_INPUT = "-"
_DATA_SUFFIXES = {".csv", ".tsv", ".tab", ".dat", ".data", ".parquet", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls"}


def find_files(pattern: str) -> list[Path]:
    """The file, the files below the folder, or those that match the glob."""
    path = Path(pattern).expanduser()
    try:
        if path.is_file():
            return [path]
        is_folder = bool(pattern) and path.is_dir()
    except OSError:  # too long for a file name
        return []
    if is_folder:  # hidden files, Spark's markers and Excel's lock files are no data
        below = (file for file in path.rglob("*") if file.is_file())
        return sorted(f for f in below if not any(p.startswith((".", "_", "~$")) for p in f.relative_to(path).parts))
    found = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    return sorted(file for file in found if file.is_file() and not file.name.startswith(("_", "~$")))


def data_files(title: str, files: list[Path]) -> list[Path]:
    """A folder's files without the notes that lie beside them."""
    data = [file for file in files if suffix_of(file) in _DATA_SUFFIXES]
    if not Path(title).expanduser().is_dir() or len(data) in (0, len(files)):
        return files
    others = [file.name for file in files if suffix_of(file) not in _DATA_SUFFIXES]
    log.warning(f"Left out {len(others):,} of the files in {title}, whose names are not those of data: {others[0]}.")
    return data


def is_stream(source: str) -> bool:
    try:
        return source in (STANDARD_INPUT, "/dev/stdin") or Path(source).is_fifo()
    except OSError:
        return False


def check_piped(source: str) -> None:
    if source == STANDARD_INPUT and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("The source - is standard input, and nothing is piped in.\nTry: cat sales.csv | sqlmine … -")


def spooled(source: str, workdir: Path) -> Path:
    """A copy of standard input or a pipe, which can be read more than once."""
    check_piped(source)
    copy = Path(tempfile.mkdtemp(dir=workdir), "standard input")
    with copy.open("wb") as target:
        if source == STANDARD_INPUT:
            shutil.copyfileobj(sys.stdin.buffer, target)
        else:
            with Path(source).open("rb") as pipe:
                shutil.copyfileobj(pipe, target)
    return copy


@contextmanager
def open_files(
    db: Database, where: Sql | None, origin: Origin, options: FileOptions, expected: Expected
) -> Iterator[Rows]:
    with start_run(db.local) as run, tempfile.TemporaryDirectory(dir=db.local.workdir) as name:
        folder = Path(name)
        titles = [origin.title] if len(origin.files) == 1 else map(str, origin.files)
        files = [plain_file(f, title, options.encoding, folder) for f, title in zip(origin.files, titles, strict=True)]
        if options.sheet is not None and all(file.format is not Format.WORKBOOK for file in files):
            raise InputError(f"--sheet picks a sheet of a workbook, and {origin.title} is not one.")
        files = [sheet_as_text(f, options, expected, folder) if f.format is Format.WORKBOOK else f for f in files]
        files = [file for file in files if file.format is not Format.EMPTY] or files
        file_format = _shared_format(files)
        if file_format is Format.PARQUET:
            options.refuse_for(origin.title)
            relation = run.view("sources/parquet", paths=[Literal(glob.escape(str(file.path))) for file in files])
            yield Rows(db, run, run.engine, relation, where, origin, holds_still=True, missing=options.marks)
            return
        table: TextTable
        if file_format is Format.JSON:
            table = JsonRows(run, files, folder)
            table.names = table.names or list(expected.names)  # an empty array has no keys to show
        else:
            table = open_delimited(run, files, options, expected, folder)
        yield TextRows(db, run, table, where, origin, options)


def _shared_format(files: list[PlainFile]) -> Format:
    first = files[0]
    if other := next((file for file in files if file.format is not first.format), None):
        raise InputError(
            f"{first.title} is {first.format.value} and {other.title} is {other.format.value}, and one source has "
            f"one format.\nTry: a glob such as '{first.source.parent}/*{first.source.suffix}'"
        )
    return first.format
