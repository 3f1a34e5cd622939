"""The parts that a page is made of. All text in them is plain, and is escaped when the page is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from sqlmine.report.terminal import cell
from sqlmine.results.result import Result

Chart = dict[str, Any]  # a Vega-Lite specification

MOST_CELLS = 16_000
MOST_ROWS = 1000
MOST_COLUMNS = 40
LONGEST_TEXT = 200


class Cell(NamedTuple):
    text: str
    number: float | None  # what it sorts by, if it is one


class Grid(NamedTuple):
    columns: list[str]
    rows: list[list[Cell]]


class Branch(NamedTuple):
    condition: str
    outcome: str
    record: str
    share: float  # of all rows
    children: list["Branch"]


@dataclass
class Section:
    title: str
    note: str = ""
    sentences: Sequence[str] = ()
    chart: Chart | None = None
    grid: Grid | None = None
    tree: Branch | None = None
    is_wide: bool = True


@dataclass
class Page:
    title: str
    lead: str
    figures: Mapping[str, object] = field(default_factory=dict)
    sections: Sequence[Section | None] = ()
    settings: Mapping[str, object] = field(default_factory=dict)  # beyond the options that were given
    private: Sequence[str] = ()  # a statement that quotes any of these is not shown


def grid_of(rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()) -> Grid:
    names = list(columns or (rows[0] if rows else ()))[:MOST_COLUMNS]
    return Grid([name.replace("_", " ") for name in names], [[_cell(row[name]) for name in names] for row in rows])


def listing(
    result: Result, title: str, hidden: Sequence[str] = (), rows: Sequence[Mapping[str, object]] | None = None
) -> Section:
    """The result's first rows, saying how many are left out."""
    columns = [name for name in result.columns if name not in hidden]
    most = min(MOST_ROWS, MOST_CELLS // min(len(columns), MOST_COLUMNS))
    rows = result.head(most) if rows is None else rows[:most]
    note = "" if len(rows) == len(result) else f"The first {len(rows):,} of {len(result):,}; the rest are left out. "
    note += f"The first {MOST_COLUMNS} of {len(columns):,} columns. " * (len(columns) > MOST_COLUMNS)
    return Section(title, note and f"{note}Keep them all with --into or a data file.", grid=grid_of(rows, columns))


def plain_page(result: Result) -> Page:
    return Page(result.noun.capitalize(), f"{len(result):,} {result.noun}.", sections=[listing(result, "Rows")])


def shortened(text: str, most: int = LONGEST_TEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def in_words(items: Sequence[object]) -> str:
    texts = [shortened(str(item), 80) for item in items]
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))


def _cell(value: object) -> Cell:
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    text = " + ".join(map(str, value)) if isinstance(value, list) else cell(value)
    return Cell(shortened(text), float(value) if is_number else None)  # type: ignore[arg-type]
