"""Know a counted file again, after it has grown, moved or been gzipped."""

import gzip
import hashlib
import logging
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlmine.streams.state import FileMark

log = logging.getLogger("sqlmine")

DIGESTED_BYTES = 1 << 16  # at each end
LATEST_GONE = 50  # of the files that are gone, only these are looked for in another form


def digest_of(path: Path, size: int, unzip: bool = False) -> str:
    """Of a file's first `size` bytes, by their number and their two ends."""
    with gzip.open(path) if unzip else path.open("rb") as file:
        start = file.read(min(size, DIGESTED_BYTES))
        file.seek(size - len(start))
        return hashlib.sha256(b"%d %b%b" % (size, start, file.read(len(start)))).hexdigest()[:32]


def is_zipped_since(path: Path, mark: FileMark) -> bool:
    """Whether the mark is of plain text, and the file is gzip."""
    with path.open("rb") as file:
        return bool(mark.framing) and file.read(2) == b"\x1f\x8b"


def holds(path: Path, mark: FileMark) -> bool:
    """Whether the file has what was counted. Text may have more after it."""
    with suppress(OSError, EOFError, zlib.error):  # it is gone, or half-written
        size, unzip = path.stat().st_size, is_zipped_since(path, mark)
        may_hold = unzip or size == mark.size or (size > mark.size and bool(mark.framing))
        return may_hold and digest_of(path, mark.size, unzip) == mark.digest
    return False


def after_moves(marks: dict[str, FileMark], paths: Sequence[Path]) -> dict[str, FileMark]:
    """The marks, in their order, each under the name of the file that now holds it. `paths` may have changed."""
    named = {str(path.resolve()): path for path in paths}
    strangers = {name: path for name, path in named.items() if not (name in marks and holds(path, marks[name]))}
    if not strangers:
        return marks
    gone = [name for name in reversed(marks) if name in strangers or _is_empty(Path(name))]
    moves: dict[str, str] = {}
    for name, path in strangers.items():
        with suppress(FileNotFoundError):
            size = path.stat().st_size
            likely = [old for place, old in enumerate(gone) if place < LATEST_GONE or marks[old].size == size]
            if found := [old for old in likely if old not in moves and holds(path, marks[old])]:
                moves[old := max(found, key=lambda old: marks[old].size)] = name
                if marks[old].size != size:
                    log.warning(f"{path} begins as {Path(old).name} did, so only what follows that is counted.")
    taken = set(moves.values())
    return {moves.get(name, name): mark for name, mark in marks.items() if name in moves or name not in taken}


def _is_empty(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return not path.stat().st_size
    return True
