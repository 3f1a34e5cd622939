"""Write a table of the embedded engine to a file, whole or not at all."""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal, Name, Sql
from sqlmine.engine.workdir import make_workdir
from sqlmine.errors import InputError
from sqlmine.wording import printable

STANDARD_OUTPUT = "-"
PAGE = ".html"
_FORMATS = {".csv": "FORMAT csv, HEADER", ".parquet": "FORMAT parquet", ".json": "FORMAT json, ARRAY"}
# Text that a spreadsheet would run gets an apostrophe before it. So does such text behind apostrophes of its own,
# so that the reader can always take exactly one away.
_FORMULA = r"^'*(\s*[=+\-@]|[\t\r])"
_NUMBER = r"^[+-]?\d*[.,]?\d+$"


def check_path(path: Path) -> None:
    """Refuse, before any work, a file that could not be written."""
    if str(path) == STANDARD_OUTPUT:
        return
    if path.suffix.lower() not in (*_FORMATS, PAGE):
        raise InputError(
            f"Cannot tell the format of {path}. End it in {', '.join([*_FORMATS, PAGE])}, or use - for CSV."
        )
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Choose a file name.")


def write_file(local: DuckDB, table: Sql, order: Sequence[Sql], path: Path) -> None:
    if str(path) == STANDARD_OUTPUT:
        aside = local.workdir / "output.csv"
        _copy(local, table, order, aside, neutralise=False)
        _print(aside)
        aside.unlink()
    else:
        with replacing(path) as aside:
            _copy(local, table, order, aside, neutralise=aside.suffix == ".csv")


def _print(path: Path) -> None:
    """A pipe gets the bytes as they are, and a terminal gets control characters spelled out."""
    sys.stdout.flush()
    if sys.stdout.isatty():
        with path.open(encoding="utf-8", newline="") as lines:
            for line in lines:
                sys.stdout.write(printable(line))
    else:
        with path.open("rb") as rows:
            shutil.copyfileobj(rows, sys.stdout.buffer)
    sys.stdout.flush()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to build a file at, which takes the place of `path` if the block succeeds."""
    target = path.resolve()
    with make_workdir(target.parent) as folder:
        aside = Path(folder) / f"part{path.suffix.lower()}"
        yield aside
        if target.exists():
            shutil.copymode(target, aside)
        aside.replace(target)


def _copy(local: DuckDB, table: Sql, order: Sequence[Sql], path: Path, neutralise: bool) -> None:
    columns = [
        (column, Name("'" * bool(neutralise and re.match(_FORMULA, column.name)) + column.name))
        for column in local.describe(f"SELECT * FROM {table}")
    ]
    context = {"table": table, "columns": columns, "order": order, "lists_as_json": path.suffix == ".csv"}
    patterns = {"formula": neutralise and Literal(_FORMULA), "number": Literal(_NUMBER)}
    select = render("results/export", local.dialect, {**context, **patterns})
    target = local.dialect.quote_literal(Literal(str(path)))
    with local.using({"preserve_insertion_order": "true"}):
        local.write(f"COPY (\n{select}\n) TO {target} ({_FORMATS[path.suffix]})")
