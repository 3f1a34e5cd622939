"""Find a source's files, and open them in the embedded engine."""

import glob
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Literal, Name, Sql
from sqlmine.results.origin import Origin
from sqlmine.sources.rows import Rows, select_columns


@dataclass(frozen=True)
class FileOptions:
    basket_per_line: bool = False


def find_files(pattern: str) -> list[Path]:
    """The file, the files below the folder, or those that match the glob."""
    path = Path(pattern).expanduser()
    if path.is_file():
        return [path]
    found = path.rglob("*") if pattern and path.is_dir() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    return sorted(file for file in found if file.is_file() and not file.name.startswith((".", "_")))


def format_of(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def open_files(run: Run, where: Sql | None, origin: Origin, options: FileOptions) -> Rows:
    paths = [Literal(glob.escape(str(file))) for file in origin.files]
    file_format = format_of(origin.files[0])
    if file_format == ".parquet":
        relation = run.view("sources/parquet", paths=paths)
        return Rows(run, run.engine, relation, where, origin, holds_still=True)
    if options.basket_per_line:
        relation = run.view("sources/basket_per_line", paths=paths, by_comma=file_format == ".csv")
        return Rows(run, run.engine, relation, where, origin, holds_still=False)
    return TextRows(run, run.engine, run.view("sources/csv", paths=paths), where, origin, holds_still=False)


class TextRows(Rows):
    """Every column is text, but `--where` sees a column of numbers as numbers."""

    def select(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str] = ()) -> str:
        if not self.where:
            return super().select(columns, verbatim)
        words = self.where.text.lower()
        named = [c for c in self.columns if re.search(rf"(?<!\w){re.escape(c.name.lower())}(?!\w)", words)]
        flags = self.run.fetch_one("sources/are_numbers", relation=self.relation, columns=named)[1:]
        numbers = [column for column, is_number in zip(named, flags, strict=True) if is_number]
        raw = {name: Name(f"as typed {name}") for name in columns}
        kept = [(raw[name], value) for name, value in columns.items()]
        typed = self.run.view("sources/typed", relation=self.relation, numbers=numbers, kept=kept)
        picked = {name: self.run.dialect.quote_name(raw[name]) for name in columns}
        return select_columns(self.run.dialect, typed, picked, self.where)
