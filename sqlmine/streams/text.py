"""Cut endless text into parts of whole rows, each a file that the one reader can read."""

import codecs
import csv
import io
import itertools
import logging
import os
import re
import select
import time
from collections.abc import Iterator
from typing import Any, BinaryIO

from sqlmine.errors import LimitError
from sqlmine.sources.layouts.choice import Wanted
from sqlmine.sources.options import folded
from sqlmine.sources.rows import Rows
from sqlmine.sources.text.decoding import OPENING_FENCE, suffix_of
from sqlmine.sources.text.delimited import BasketLines, DelimitedRows
from sqlmine.sources.text.head import MOST_TITLE_ROWS, names_quantities
from sqlmine.sources.text.rows import TextRows
from sqlmine.streams.state import Framing

log = logging.getLogger("sqlmine")

BYTES_PER_ROW = 4
LEAST_FIRST_PART = 1 << 10
MOST_ROW_BYTES = 4_000_000
_QUOTED = re.compile(rb'(?:\A|(?<=[,;|\t\r\n]))"[^"]*(?:""[^"]*)*(?P<end>"|\Z)')
# gzip, Parquet, workbooks, UTF-16, and JSON that is not a value a line
_NOT_LINES = re.compile(
    rb"\x1f\x8b|PAR1|PK\x03\x04|\xd0\xcf|\xff\xfe|\xfe\xff|.?\x00|\s*\[\s*[{\[]|\s*[{\[]\s*\n", re.S
)


def can_be_cut(start: bytes) -> bool:
    return not _NOT_LINES.match(OPENING_FENCE.sub(b"", start).removeprefix(codecs.BOM_UTF8))


def parts_of(
    stream: BinaryIO, size: int, patience: float | None = None, held: bytes = b"", is_whole: bool = True
) -> Iterator[tuple[bytes, bool]]:
    """Parts of about `size` bytes, each with whether it is the last. With `patience`, a part that may be empty comes
    at least that often. Unless the text `is_whole`, a last line that has no end is left for later.
    """
    least = max(size, LEAST_FIRST_PART)
    while True:
        more, has_ended = _read(stream, least, patience)
        held += more
        end = len(held) if has_ended and is_whole else _end_of_rows(held)
        if len(held) - end > MOST_ROW_BYTES:
            raise LimitError(f"A line, or a value whose quote is never closed, is over {MOST_ROW_BYTES:,} bytes long.")
        yield held[:end], has_ended
        if has_ended:
            return
        held, least = held[end:], size if end else least


def peek(stream: BinaryIO, patience: float) -> bytes | None:
    """The first bytes of a pipe, or None if there are none yet."""
    found, has_ended = _read(stream, 64, patience)
    return found if found or has_ended else None


def framing_of(rows: Rows) -> Framing:
    if not (isinstance(rows, TextRows) and isinstance(rows.table, BasketLines | DelimitedRows)):
        return Framing()
    head, is_lines = rows.table.heads[0], isinstance(rows.table, BasketLines)
    encoding = head.file.encoding and head.file.encoding.removesuffix("-sig")
    return Framing(head.separator, [] if is_lines else rows.table.names, is_lines, encoding)


def options_for_one_column(rows: Rows, wanted: Wanted, options: dict[str, Any]) -> dict[str, Any]:
    """In text of one column, only its name tells a header from a title or an item."""
    if not (isinstance(rows, TextRows) and isinstance(rows.table, DelimitedRows)) or len(rows.columns) > 1:
        return {}
    head, first = rows.table.heads[0], rows.columns[0].name
    names = [folded(wanted.item)] if wanted.item else ["item", "items"]
    if options["header"] or options["columns"] or folded(first) in names:
        return {}
    for above, row in itertools.pairwise([*filter(None, [head.header]), *head.rows[:MOST_TITLE_ROWS]]):
        if folded(row.text) in names and (row.line > above.line + 1 or above.text.startswith("#")):
            return {"skip": row.line - 1, "header": True}
    if not wanted.is_silent:
        return {}
    if head.header and suffix_of(head.file.source) in (".csv", ".tsv") and not names_quantities(head.header, head.rows):
        log.warning(f"The first line of {rows.origin.title} is read as an item. If it is a header, try: --header")
    return {"columns": "item"}


def header_of(framing: Framing) -> bytes:
    if not framing.names:
        return b""
    line = io.StringIO()
    csv.writer(line, delimiter=framing.separator or ",", lineterminator="\n").writerow(framing.names)
    return line.getvalue().encode(framing.encoding or "utf-8")


def _end_of_rows(text: bytes) -> int:
    end = _after_line_end(text, len(text))
    if text.count(b'"', 0, end) % 2 and not text.lstrip().startswith((b"{", b"[")):
        for value in _QUOTED.finditer(text, 0, end):
            if not value["end"]:
                return _end_of_rows(text[: value.start()])
    return end


def _after_line_end(text: bytes, before: int) -> int:
    return text.rfind(b"\n", 0, before) + 1 or text.rfind(b"\r", 0, max(0, before - 1)) + 1


def _read(stream: BinaryIO, size: int, patience: float | None) -> tuple[bytes, bool]:
    """Up to `size` bytes, and whether the stream has ended."""
    if patience is None:
        found = stream.read(size)
        return found, len(found) < size
    pieces, deadline = [], time.monotonic() + patience
    while size > 0 and (left := deadline - time.monotonic()) > 0 and select.select([stream], [], [], left)[0]:
        pieces.append(os.read(stream.fileno(), min(size, 1 << 20)))
        if not pieces[-1]:
            return b"".join(pieces), True
        size -= len(pieces[-1])
    return b"".join(pieces), False
