"""CSV and its kin. The engine parses strictly; a file that it refuses is first written again, tidy."""

import csv
import glob
import itertools
import logging
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TextIO

from sqlmine.engine.run import Run
from sqlmine.engine.values import Literal, Name, Sql
from sqlmine.errors import InputError, LimitError, SqlmineError
from sqlmine.sources.options import Expected, FileOptions, folded
from sqlmine.sources.text.closing import closing_rows, is_grand_total, is_subtotal
from sqlmine.sources.text.decoding import PlainFile, new_path, partition_of
from sqlmine.sources.text.head import Head, find_header, is_basket_per_line, leading_comments, read_head
from sqlmine.sources.text.records import Record, lines_of, records, shown
from sqlmine.sources.text.table import TextTable
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")

MOST_COLUMNS = 20_000
MOST_REPORTED = 5  # broken lines
_ITEM_SEPARATOR = "\x1f"  # in a tidy file of a basket a line
_UNTIDY = re.compile(r"CSV Error|CSV Parser|CSV [fF]ile|sqlmine: untidy")


class Scan(NamedTuple):
    """Files that one call of the engine's reader can read."""

    paths: list[Literal]
    separator: Literal
    skip: int
    names: list[Literal]
    first_name: Literal  # the header's first cell
    constants: list[tuple[Name, Literal]]  # the columns that the files' folders give


def open_delimited(
    run: Run, files: list[PlainFile], options: FileOptions, expected: Expected, folder: Path
) -> TextTable:
    first = read_head(files[0], options, expected)
    may_be_lines = expected.basket_per_line is None and not (options.header or options.names)
    if expected.basket_per_line or (may_be_lines and is_basket_per_line(first)):
        expected = replace(expected, basket_per_line=True)
        return BasketLines(run, [first, *(read_head(f, options, expected) for f in files[1:])], options, folder)
    find_header(first, options, expected)
    heads = [first, *(_later_head(file, first, options, expected) for file in files[1:])]
    return DelimitedRows(run, [head for head in heads if head.names] or heads, options, folder)


def _later_head(file: PlainFile, first: Head, options: FileOptions, expected: Expected) -> Head:
    top = list(itertools.islice(lines_of(file), 2))
    may_have_dashes = first.has_dashes or not re.search(r"\w", "".join(top[1:]))
    if first.header and first.header.line == 1 and top[:1] == [first.header.text] and not may_have_dashes:
        return replace(first, file=file, rows=[])
    expected = replace(expected, names=expected.names or first.names)
    head = read_head(file, options, expected)
    find_header(head, options, expected)
    if head.names and first.names and set(map(folded, head.names)).isdisjoint(map(folded, first.names)):
        raise InputError(
            f"{file.title} has none of the columns of {first.file.title}: it has {', '.join(head.names[:8])}.\n"
            "Try: a glob that takes only files of one kind"
        )
    return head


class _Delimited(TextTable):
    is_neutralised = True

    def __init__(self, run: Run, heads: list[Head], options: FileOptions, folder: Path) -> None:
        super().__init__(run, [head.file for head in heads])
        self.heads = heads
        self._options = options
        self._folder = folder
        self._tidy: list[Path] = []  # a copy of each file, once the engine has refused them
        self.usual_decimal = None if heads[0].separator == ";" else "."
        self.is_padded = any(f"{heads[0].separator} " in row.text for row in heads[0].rows)
        self.is_neutralised = heads[0].file.sheet is None
        for head in heads:
            self.left_out["above the table"] += len(head.titles)
            self.left_out["as dashes under the header"] += head.has_dashes

    def mend(self, error: SqlmineError) -> bool:
        if self._tidy or not _UNTIDY.search(str(error)):
            return False
        self._make_tidy()
        return True

    def _make_tidy(self) -> None:
        logging.getLogger("sqlmine.progress").info("The file is untidy, so it is read line by line, which is slower.")
        tidy = [new_path(self._folder) for _ in self.heads]
        for head, path in zip(self.heads, tidy, strict=True):
            with path.open("w", encoding="utf-8", newline="") as target:
                self._write(head, target)
        self._tidy = tidy

    @abstractmethod
    def _write(self, head: Head, target: TextIO) -> None:
        """Write the file's data again, in a form that the engine parses."""

    def _sound_records(self, head: Head) -> Iterator[Record]:
        for record in records(lines_of(head.file), head.separator, head.skip):
            if record.problem:
                self._broken(head, record, record.problem)
            elif any(record.cells):
                yield record
            elif len(record.cells) > 1:
                self.left_out["empty"] += 1

    def _broken(self, head: Head, record: Record, problem: str) -> None:
        where = f"{head.file.title}, {'line' if head.file.sheet is None else 'row'} {record.line}"
        message = f"{where}: {problem}: {shown(record.text)}"
        takes_others = problem.endswith(" later")  # lines that would be lost with it
        if not self._options.skip_broken or takes_others:
            way_out = "" if takes_others else ", or leave such lines out with --skip-broken"
            raise InputError(f"{message}\nMend the line{way_out}.")
        self.left_out["broken"] += 1
        if self.left_out["broken"] <= MOST_REPORTED:
            log.warning(f"Left out {message}")

    def _path(self, place: int, printed: bool) -> Literal:
        file = self.heads[place].file
        if printed and (self._tidy or not file.is_as_written):
            raise InputError(
                f"One query cannot read {file.title} as it is written. Store it first, and name the table.\n"
                "Try: sqlmine load FILE --db shop.duckdb --into sales"
            )
        return Literal(glob.escape(str(file.source if printed else self._tidy[place] if self._tidy else file.path)))


class DelimitedRows(_Delimited):
    def __init__(self, run: Run, heads: list[Head], options: FileOptions, folder: Path) -> None:
        super().__init__(run, heads, options, folder)
        spelled: dict[str, str] = {}
        for head in heads:
            head.names = [spelled.setdefault(folded(name), name) for name in head.names]
        self.names = list(spelled.values())
        self._warned: set[str] = set()
        in_paths = dict.fromkeys(name for head in heads for name in partition_of(head.file.source))
        self.of_folders = [name for name in in_paths if folded(name) not in spelled and self.names]
        for head in heads:
            head.closing = closing_rows(head, heads[0])
        if closing := next((head.closing for head in heads if head.closing), None):
            self.remarks.append(f'"{shown(closing[-1][0], 40)}" in a last row is taken for a total or a note')
        if len(self.names) > MOST_COLUMNS:
            raise LimitError(
                f"{heads[0].file.title} has {len(self.names):,} columns, and the limit is {MOST_COLUMNS:,}."
            )
        first = heads[0]
        self.is_unnamed = first.is_unnamed
        header = first.header.cells if first.header and not options.names else []
        self.has_row_labels = len(header) > 1 and not header[0] and all(header[1 : len(first.names)])
        if first.is_unnamed:
            self.remarks.append(f"no header, so the columns are column1 to column{len(first.names)} (see --columns)")
        if first.header and options.names and list(map(folded, first.header.cells)) != list(map(folded, self.names)):
            self.left_out["as a header that --columns replaces"] += len(heads)
        width = len(self.names)
        if options.names and first.rows and all(len(r.cells) < width or any(r.cells[width:]) for r in first.rows):
            raise InputError(
                f"--columns has {counted(width, 'name')}, and line {first.rows[0].line} of {first.file.title} has "
                f"{counted(len(first.rows[0].cells), 'value')}: {shown(first.rows[0].text)}\nGive a name for each."
            )
        self.names += self.of_folders

    @property
    def is_ragged(self) -> bool:
        return len({len(row.cells) for row in self.heads[0].rows}) > 1

    def relation(self, names: Sequence[str], printed: bool = False) -> Sql:
        if not self._tidy and any(head.closing for head in self.heads):
            self._make_tidy()
        scans: dict[tuple[object, ...], Scan] = {}
        for place, head in enumerate(self.heads):
            separator, skip = (",", 0) if self._tidy else (head.separator, head.skip)
            first_name = Literal(head.header.cells[0] if head.header else "")
            partition = partition_of(head.file.source)
            constants = [(Name(name), Literal(partition.get(name))) for name in self.of_folders if name in names]
            scan = Scan([], Literal(separator), skip, list(map(Literal, head.names)), first_name, constants)
            scans.setdefault((separator, skip, *head.names, *constants), scan).paths.append(self._path(place, printed))
        self._warn_of_absent(names)
        watched = [
            (scan, [Name(str(name.value)) for i, name in enumerate(scan.names) if i == 0 or name.value in wanted])
            for wanted in [set(names)]
            for scan in scans.values()
        ]
        return self.run.view("sources/text/csv", scans=watched, is_checked=not (printed or self._tidy))

    def first_values(self, name: str) -> list[str]:
        if name in self.of_folders:
            return [value for head in self.heads if (value := partition_of(head.file.source).get(name))]
        head = next(head for head in self.heads if name in head.names)
        place = head.names.index(name)
        return [row.cells[place] for row in head.data if place < len(row.cells) and row.cells[place]]

    def _warn_of_absent(self, names: Sequence[str]) -> None:
        if len(self.heads) == 1:
            return
        for name in [name for name in names if name not in (*self._warned, *self.of_folders)]:
            self._warned.add(name)
            if without := [head.file.title for head in self.heads if name not in head.names]:
                others = f" and {counted(len(without) - 1, 'other file')} have" if len(without) > 1 else " has"
                log.warning(f"{without[0]}{others} no column {name}, so it is missing on those rows.")

    def _write(self, head: Head, target: TextIO) -> None:
        writer, width = csv.writer(target, lineterminator="\n"), len(head.names)
        header = head.header.cells if head.header else None
        closing, group = head.closing, ""
        has_subtotals = any(map(is_grand_total, closing))
        for record in self._sound_records(head):
            cells = record.cells
            if cells in closing or (has_subtotals and is_subtotal(cells, group)):
                self.left_out["as a total or a note"] += 1
            elif cells == header:
                self.left_out["as a repeated header"] += 1
            elif len(cells) == width or (len(cells) > width and not any(cells[width:])):
                writer.writerow(cells[:width])
                group = cells[0] or group
            else:
                self._broken(head, record, f"{counted(len(cells), 'value')} for {counted(width, 'column')}")


class BasketLines(_Delimited):
    """A basket a line, as the columns basket and item. Baskets are numbered from 1 in the order of the files."""

    numbered = ("basket",)

    def __init__(self, run: Run, heads: list[Head], options: FileOptions, folder: Path) -> None:
        for head in heads:
            comments = leading_comments(head) if options.skip is None else 0
            if titles := head.rows[: comments + options.header]:
                head.titles, head.skip, head.rows = titles, titles[-1].line, head.rows[len(titles) :]
        super().__init__(run, heads, options, folder)
        self.names = ["basket", "item"]
        if options.names:
            raise InputError("--columns names the columns of a table, and a basket a line has none. Leave it out.")
        rows = heads[0].rows
        if len(rows) > 2 and not options.header and options.skip is None and _is_like_heading(rows):
            log.warning(
                f"Line {rows[0].line} of {heads[0].file.title} is read as a basket: {shown(rows[0].text, 60)}\n"
                f"If it is a title or header, try: --skip {rows[0].line}"
            )

    def relation(self, names: Sequence[str], printed: bool = False) -> Sql:
        scans = []
        for place, head in enumerate(self.heads):
            separator, skip = (_ITEM_SEPARATOR, 0) if self._tidy else (head.separator, head.skip)
            scans.append((self._path(place, printed), Literal(separator), skip))
        is_spaced = any(head.separator == " " for head in self.heads) and not self._tidy
        may_quote = self.holds('"') and not self._tidy
        context = {"has_tabs": is_spaced and self.holds("\t"), "may_quote": may_quote, "is_tidy": bool(self._tidy)}
        return self.run.view("sources/text/basket_per_line", scans=scans, **context)

    def first_values(self, name: str) -> list[str]:
        return []

    def _write(self, head: Head, target: TextIO) -> None:
        writer = csv.writer(target, lineterminator="\n")
        writer.writerows([_ITEM_SEPARATOR.join(filter(None, r.cells))] for r in self._sound_records(head))


def _is_like_heading(rows: list[Record]) -> bool:
    first, *rest = rows
    if not {cell for row in rest for cell in row.cells}.isdisjoint(filter(None, first.cells)):
        return False
    is_named = all(re.fullmatch(r"(?i)(items?|products?|col\w*|baskets?|v)?[ _(]*\d*(s\))?", c) for c in first.cells)
    return rest[0].line > first.line + 1 or (is_named and not rest[0].cells[0].isdigit())
