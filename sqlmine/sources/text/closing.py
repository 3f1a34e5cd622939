"""The rows under a table that are no data: totals, and notes on the export."""

import itertools
import os
import re

from sqlmine.sources.options import folded
from sqlmine.sources.text.head import Head, are_quantities
from sqlmine.sources.text.records import Record, records

TAIL_BYTES = 4096
MOST_CLOSING_ROWS = 5


def closing_rows(head: Head, first: Head) -> list[list[str]]:
    """The cells of each. The `first` file's data shows what is usual, if this one has its columns."""
    with head.file.path.open("rb") as content:
        content.seek(max(0, content.seek(0, os.SEEK_END) - TAIL_BYTES))
        tail = content.read().decode(errors="replace").splitlines()[1:]
    upward = (row for line in reversed(tail) for row in records([line], head.separator) if row.filled)
    last = itertools.islice(upward, MOST_CLOSING_ROWS)
    suspects = list(itertools.takewhile(lambda row: _is_total(row) or (head.names[1:] and _is_note(row)), last))
    rows = first.data if first.names[:1] == head.names[:1] else head.rows
    above = [row.cells[0] for row in rows if row.cells and all(row.cells != other.cells for other in suspects)]

    def is_unlike_data(row: Record) -> bool:
        is_plain_total = _is_total(row) and (row.filled < len(head.names) or is_grand_total(row.cells))
        return (is_plain_total or are_quantities(above)) and row.cells[0] not in above

    return [row.cells for row in itertools.takewhile(is_unlike_data, suspects)]


def is_grand_total(cells: list[str]) -> bool:
    return folded(cells[0]).removesuffix(":") == "grand total"


def is_subtotal(cells: list[str], group: str) -> bool:
    """As a spreadsheet writes one above a grand total: `North Total`, under the rows of `North`."""
    return folded(cells[0]).removesuffix(":") in ("subtotal", f"{folded(group)} total")


def _is_total(row: Record) -> bool:
    return bool(re.fullmatch(r"(grand )?totals?:?|sum(me)?:?", folded(row.cells[0])))


def _is_note(row: Record) -> bool:
    """Whether it has only a first cell, with a label or a sentence in it. Two words, or a date, may be data."""
    is_date = re.match(r"\d|\w+\.? \d\d?,? \d{4}", row.cells[0]) and not re.match(r"\d+ (row|record)", row.cells[0])
    return row.filled == 1 and not is_date and bool(re.search(r"[^\W\d]{2}.*(: | .+ )|\d (row|record)", row.cells[0]))
