"""A delimited file record by record, in Python: for its first lines, and for what the engine will not parse."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlmine.sources.text.decoding import PlainFile
from sqlmine.wording import counted

BLANK = " \t\r\n\0\x1a\u00a0\u2007\u202f\u3000\ufeff\u200b"  # what is not part of a value, at either end of it
LONGEST_LINE = 2_000_000  # bytes: the engine's own limit


class Record(NamedTuple):
    line: int  # where it starts, from 1
    cells: list[str]  # trimmed
    text: str  # its first line
    problem: str | None = None

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def lines_of(file: PlainFile) -> Iterator[str]:
    """The lines, with any line end read as a line feed."""
    with file.path.open(encoding="utf-8-sig") as text:
        yield from text


def records(lines: Iterable[str], separator: str, skip: int = 0) -> Iterator[Record]:
    """The records after the first `skip` lines. A space as the separator stands for any run of white space."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    splitter = None if separator == " " else separator
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if number <= skip:
            continue
        if '"' not in line:
            cells, problem = line.split(splitter), None
        else:
            cells, problem = _quoted_record(line, (more for _, more in numbered), separator)
        if len(line) > LONGEST_LINE:
            problem = f"the line is longer than {LONGEST_LINE:,} characters"
        yield Record(number, [cell.strip(BLANK) for cell in cells], line, problem)


def _quoted_record(line: str, rest: Iterator[str], separator: str) -> tuple[list[str], str | None]:
    taken = [line.replace("\t", " ").strip() + "\n" if separator == " " else line]

    def feed() -> Iterator[str]:
        yield taken[0]
        for more in rest:
            taken.append(more)
            yield more

    try:
        return next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True), []), None
    except csv.Error:
        if len(taken) > 1:
            return [], f"a quote opens and is still not properly closed {counted(len(taken) - 1, 'line')} later"
    # Text after a closing quote: mere padding, or a value such as "Best" coffee, which is kept as typed.
    cells = re.findall(rf'( *"(?:[^"]|"")*"[^{re.escape(separator)}]*|[^{re.escape(separator)}]*)(?:.|$)', line, re.S)
    if any(cell.strip().startswith('"') and cell.count('"') == 1 for cell in cells):
        return [], "a quote opens and is never closed"
    return [_unquoted(cell.strip()) for cell in cells[:-1]], None


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def shown(text: str, width: int = 100) -> str:
    text = text.rstrip("\n").replace("\t", "⇥")
    return text if len(text) <= width else text[: width - 1] + "…"
