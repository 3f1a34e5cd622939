"""What a delimited file's first lines say: its separator, any title, and whether it has a header."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass, field

from sqlmine.errors import InputError
from sqlmine.sources.options import Expected, FileOptions, folded
from sqlmine.sources.text.decoding import PlainFile, suffix_of
from sqlmine.sources.text.records import Record, lines_of, records, shown
from sqlmine.sources.text.shapes import MISSING_MARKS, is_flag

HEAD_LINES = 300
HEAD_CHARACTERS = 1_000_000
MOST_TITLE_ROWS = 30
MOST_COMPARED = 200  # columns
_SEPARATORS = "\t;|,"  # in order of preference, as commas are common inside values
_QUANTITY = re.compile(r"[+-]?[\d.,]*\d([eE][+-]?\d+)?|\d+[-/.]\d+[-/.]\d+([ T].*)?")  # a number or a date


@dataclass
class Head:
    file: PlainFile
    separator: str
    rows: list[Record]  # the first rows of data, without empty ones
    skip: int  # the lines above the data
    titles: list[Record] = field(default_factory=list)  # rows above the header that are left out
    header: Record | None = None
    names: list[str] = field(default_factory=list)
    is_unnamed: bool = False  # the names are made up
    has_dashes: bool = False  # a row of them under the header, as a rule or for no units, which is left out
    closing: list[list[str]] = field(default_factory=list)  # the cells of totals and notes under the table

    @property
    def data(self) -> list[Record]:
        return [row for row in self.rows if row.cells not in self.closing]


def read_head(file: PlainFile, options: FileOptions, expected: Expected) -> Head:
    """The first rows, not yet told apart into titles, header and data."""
    lines = _first_lines(file)
    skip = options.skip or 0
    separator = "," if file.sheet is not None else options.delimiter
    if hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0] if lines else ""):  # Excel's own note
        separator, skip = separator or hint[1], max(skip, 1)
    separator = separator or _separator(lines[skip:], file, expected)
    rows = [row for row in records(lines, separator, skip) if row.filled or row.problem]
    return Head(file, separator, rows, skip)


def is_basket_per_line(head: Head) -> bool:
    """Whether that is plain: the rows are of many lengths, and the first is made of the same items as the rest."""
    rows = [row for row in head.rows[leading_comments(head) :] if not row.problem]
    if suffix_of(head.file.source) in (".dat", ".basket"):
        return not any({"basket", "item"} <= set(map(folded, row.cells)) for row in rows[:MOST_TITLE_ROWS])
    if len(rows) < 2 or sum("" in row.cells[: row.filled] for row in rows) > len(rows) / 20:
        return False
    first, *rest = rows
    is_padded = len({len(row.cells) for row in rows}) == 1
    usual = Counter(row.filled for row in rows).most_common(1)[0][1] / len(rows)
    others = [row for row in rest if row.cells != first.cells]  # not a repeated header
    later = {cell for row in others for cell in row.cells} - {""}
    # In a table with gaps at the end of its rows, each value keeps to its own column.
    places = {(cell, place) for row in rows for place, cell in enumerate(row.cells) if cell}
    wanders = len(places) > len({cell for cell, _ in places})
    return usual <= (0.7 if is_padded else 0.8) and wanders and not later.isdisjoint(first.cells)


def leading_comments(head: Head) -> int:
    """How many of the first rows are like `# Exported in May`. With no space, `#tea` is an item."""
    return len(list(itertools.takewhile(lambda row: re.match(r"(#+|//) ", row.text), head.rows)))


def find_header(head: Head, options: FileOptions, expected: Expected) -> None:
    """Move titles and the header out of the head's rows, and name the columns."""
    if not head.rows:
        head.names = options.names
        return
    start = 0 if options.skip is not None else _start_of_table(head, options, expected)
    head.titles, (first, *body) = head.rows[:start], head.rows[start:]
    if first.problem:
        raise InputError(f"{head.file.title}, line {first.line}: {first.problem}: {shown(first.text)}")
    if _is_header(head, first, body, options, expected):
        head.header, head.rows = first, body
        head.skip = first.line + sum(cell.count("\n") for cell in first.cells)
        width = max(_used_width(first), *(min(_used_width(row), len(first.cells)) for row in [first, *body]))
        head.names = options.names or distinct_names(first.cells[:width])
        if options.skip is None and body and _is_dashes(body[0]):
            head.rows, head.skip, head.has_dashes = body[1:], body[0].line, True
        if not options.names and options.skip is None:
            _refuse_second_header(head)
    else:
        head.rows, head.skip, head.is_unnamed = [first, *body], first.line - 1, not options.names
        width = max(_used_width(row) for row in head.rows if len(row.cells) == len(first.cells))
        head.names = options.names or distinct_names([""] * width)


def first_lines(file: PlainFile, count: int = 4) -> str:
    """For a message."""
    lines = itertools.islice(filter(str.strip, lines_of(file)), count)
    return "\n".join(f"    {shown(line)}" for line in lines)


def _first_lines(file: PlainFile) -> list[str]:
    lines, size = [], 0
    for line in lines_of(file):
        lines.append(line)
        size += len(line)
        if len(lines) >= HEAD_LINES or (size > HEAD_CHARACTERS and len(lines) > 5):
            break
    return lines


def _separator(lines: list[str], file: PlainFile, expected: Expected) -> str:
    wanted = set(map(folded, expected.names))

    def score(separator: str) -> float:
        """The share of rows that it splits, plus the share that it splits alike."""
        if separator != " " and not any(separator in line for line in lines):
            return 0
        rows = [row for row in records(lines, separator) if row.filled]
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        names_them = len(wanted) > 1 and any(wanted <= set(map(folded, row.cells)) for row in rows[:MOST_TITLE_ROWS])
        return (widths.total() + max(widths.values(), default=0)) / max(1, len(rows)) + names_them

    scores = {separator: score(separator) for separator in _SEPARATORS}
    best, suffix = max(scores, key=scores.__getitem__), suffix_of(file.source)
    if scores[best] > 0.3 and not (best == "\t" and suffix == ".dat" and score(" ") > scores[best]):
        return best
    words = [word for line in lines[1:] for word in line.split()]
    are_numbers = sum(bool(_QUANTITY.fullmatch(word)) for word in words) > 0.9 * len(words)
    if suffix in (".csv", ".tsv") and not (are_numbers and score(" ") > 1.9):
        return best if scores[best] and expected.basket_per_line else "\t" if suffix == ".tsv" else ","
    is_spaced = are_numbers or suffix == ".dat" or expected.basket_per_line or score(" ") > 1.8
    return " " if is_spaced and score(" ") else ","


def _start_of_table(head: Head, options: FileOptions, expected: Expected) -> int:
    """The place of the first row that is no title."""
    rows, top = head.rows, head.rows[:MOST_TITLE_ROWS]
    if len(options.names) == 1 and 0 < (comments := leading_comments(head)) < len(rows):
        return comments
    wanted = set(map(folded, options.names or expected.names))
    if len(wanted) > 1:
        for place, row in enumerate(top):
            if wanted <= set(map(folded, row.cells)):
                return place
    length = len(options.names) or Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    width = len({place for row in rows if len(row.cells) == length for place, cell in enumerate(row.cells) if cell})
    for place, (row, following) in enumerate(itertools.pairwise(top)):  # details of the export, then an empty row
        is_after_gap = following.line > row.line + 1 and "\n" not in "".join(row.cells)
        is_header = is_after_gap and place < 10 and row.filled <= 2 and names_quantities(following, rows[place + 2 :])
        if is_header and (top[0].filled < width or not names_quantities(top[0], rows[place + 1 :])):
            return place + 1
    for place, row in enumerate(top):
        is_sparse = row.filled < 0.6 * width and not (row.filled == width - 1 and not row.cells[0])
        if options.names:  # a first row of data may have gaps, but it has no prose
            is_sparse = row.filled == 1 < width and (len(row.cells) < length or " " in row.cells[0])
        is_prose = len(row.cells) != length and row.text.startswith(("#", "//"))
        if not (is_sparse or is_prose):
            return place
    return 0


def _is_header(head: Head, first: Record, body: list[Record], options: FileOptions, expected: Expected) -> bool:
    cells = set(map(folded, first.cells))
    if options.header:
        return True
    if options.names:
        return set(map(folded, options.names)) <= cells or names_quantities(first, body)
    if expected.header or (expected.names and cells >= set(map(folded, expected.names))):
        return True
    columns = _columns(first, [row for row in body if row.cells != first.cells])
    flagged = [cell for cell, values in columns if values and _are_flags(values)]
    if len(flagged) >= max(2, len(columns) - 1) and sum(_are_flags([cell]) for cell in flagged) * 2 < len(flagged):
        return True  # one-hot, even if the items are numbers
    numbers = [cell for cell, values in columns if are_quantities(values)]
    if any(not _QUANTITY.fullmatch(cell) and folded(cell) not in MISSING_MARKS for cell in numbers if cell):
        # A code such as 85123A above numbers is still data, if the rest of its row is.
        named = [cell for cell in numbers if cell and not cell[0].isdigit()]
        if (named and len(named) * 2 >= len(numbers)) or not any(map(_QUANTITY.fullmatch, first.cells)):
            return True
    texts = [(cell, values) for cell, values in columns if cell and not are_quantities(values)]
    recurring = sum(cell in values for cell, values in texts)
    if not any(numbers):
        return recurring * 2 <= len(texts) and not all(map(_QUANTITY.fullmatch, first.cells))
    if recurring or not texts:
        return False
    if all(re.fullmatch(r"(19|20)\d\d([-/].*)?", cell) for cell in numbers) and len(numbers) > 1:
        return True  # a column a year
    if expected.basket_per_line is None:  # the choice of layout will show the lines, and the flags
        return False
    raise InputError(
        f"Cannot tell whether line {first.line} of {head.file.title} is a header or data. It begins:\n"
        f"{first_lines(head.file)}\nTry: --header if it names the columns, or else --columns with a name for each"
    )


def _is_dashes(row: Record) -> bool:
    return len(row.cells) > 1 and all(re.fullmatch(r"([(\[]?[-–—]+[)\]]?)?", cell) for cell in row.cells)


def _refuse_second_header(head: Head) -> None:
    if len(head.rows) > 3 and names_quantities(row := head.rows[0], head.rows[1:]):
        columns = _columns(row, head.rows[1:])
        if any(cell in values for cell, values in columns) or any(cell[:1].isdigit() for cell in row.cells):
            return
        if row.cells != (head.header and head.header.cells):
            raise InputError(
                f"{head.file.title}, line {row.line}: this is a second header or a row of units, since numbers stand "
                f"below its words: {shown(row.text)}\nTry: --skip {row.line - 1} if it names the columns; "
                f"--skip {row.line} --columns with a name for each if it does not; "
                f"--skip {len(head.titles)} if it is data"
            )


def names_quantities(row: Record, body: list[Record]) -> bool:
    """Whether the row has only words, and some stand above numbers."""
    if any(_QUANTITY.match(cell) or re.search(r"\d{3}", cell) for cell in row.cells):
        return False
    return any(cell and folded(cell) not in MISSING_MARKS and are_quantities(v) for cell, v in _columns(row, body))


def _columns(first: Record, body: list[Record]) -> list[tuple[str, list[str]]]:
    """Each cell of the row, with the values below it."""
    below = [row.cells for row in body if len(row.cells) >= _used_width(first)]
    return [(cell, [c[i] for c in below if i < len(c) and c[i]]) for i, cell in enumerate(first.cells[:MOST_COMPARED])]


def are_quantities(values: list[str]) -> bool:
    known = [value for value in values[:60] if folded(value) not in MISSING_MARKS]
    return bool(known) and sum(bool(_QUANTITY.fullmatch(value)) for value in known) >= 0.9 * len(known)


def _are_flags(values: list[str]) -> bool:
    return all(map(is_flag, values))


def _used_width(row: Record) -> int:
    return max((place for place, cell in enumerate(row.cells, 1) if cell), default=0)


def distinct_names(cells: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for place, cell in enumerate(cells, 1):
        stem = re.sub(r"\A'(?='*\s*[=+\-@])", "", " ".join(cell.replace("\0", "").split("\n"))) or f"column{place}"
        numbered = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
        name = next(name for name in numbered if folded(name) not in names)
        names[folded(name)] = name
    return list(names.values())
