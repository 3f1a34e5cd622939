"""Write a table of the embedded engine to a file, whole or not at all."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal, Sql
from sqlmine.engine.workdir import make_workdir
from sqlmine.errors import InputError

STANDARD_OUTPUT = "-"
_FORMATS = {".csv": "FORMAT csv, HEADER", ".parquet": "FORMAT parquet", ".json": "FORMAT json, ARRAY"}


def check_path(path: Path) -> None:
    """Refuse, before any work, a file that could not be written."""
    if str(path) == STANDARD_OUTPUT:
        return
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot tell the format of {path}. End it in {', '.join(_FORMATS)}, or use - for CSV.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Choose a file name.")


def write_file(local: DuckDB, table: Sql, order: Sequence[Sql], path: Path) -> None:
    if str(path) == STANDARD_OUTPUT:
        aside = local.workdir / "output.csv"
        _copy(local, table, order, aside)
        sys.stdout.flush()
        with aside.open("rb") as rows:
            shutil.copyfileobj(rows, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        aside.unlink()
    else:
        with replacing(path) as aside:
            _copy(local, table, order, aside)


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


def _copy(local: DuckDB, table: Sql, order: Sequence[Sql], path: Path) -> None:
    columns = local.describe(f"SELECT * FROM {table}")
    context = {"table": table, "columns": columns, "order": order, "lists_as_json": path.suffix == ".csv"}
    select = render("results/export", local.dialect, context)
    target = local.dialect.quote_literal(Literal(str(path)))
    with local.using({"preserve_insertion_order": "true"}):
        local.write(f"COPY (\n{select}\n) TO {target} ({_FORMATS[path.suffix]})")
