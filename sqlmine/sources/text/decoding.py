"""From a file's bytes to plain UTF-8, with a note of the characters that will need care."""

import codecs
import gzip
import os
import re
import shutil
import tempfile
import zlib
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from sqlmine.errors import InputError

CHUNK = 1 << 18
# Characters whose absence spares the engine work on every value.
WATCHED = b" \t\0'\""
# Code pages cannot be told apart by a few accents, so all but the Western one take --encoding.
_ENCODINGS = "utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# The first and last lines of a Markdown code block. Either may come alone, in a part of a stream.
OPENING_FENCE = re.compile(rb"\A(\xef\xbb\xbf)?[ \t]*```[\w-]*[ \t]*(?=[\r\n]|\Z)")
_CLOSING_FENCE = re.compile(rb"(?<=[\r\n])[ \t]*```\s*\Z")
_NOT_READ = {b"SQLite format": "a SQLite database", b"%PDF-": "a PDF", b"BZh91": "bzip2", b"\xfd7zXZ": "xz"}
_NOT_READ |= {b"\x28\xb5\x2f\xfd": "zstd", b"ARROW1": "an Arrow file", b"\x89PNG": "a picture"}


class Format(Enum):
    DELIMITED = "delimited text"
    JSON = "JSON"
    PARQUET = "Parquet"
    WORKBOOK = "a workbook"
    EMPTY = "empty"


@dataclass(frozen=True)
class PlainFile:
    title: str
    source: Path  # as the user has it
    path: Path  # uncompressed, and if text, in UTF-8
    format: Format
    holds: frozenset[int] = frozenset(WATCHED)
    is_ascii: bool = False
    encoding: str | None = None  # that it was decoded from, unless UTF-8
    sheet: str | None = None
    fences: int = 0  # lines of a Markdown code fence, which the copy is without
    is_rewritten: bool = False  # in a form that the engine reads

    @property
    def is_as_written(self) -> bool:
        """Whether the engine reads the same rows from the user's own file, and can find it again."""
        return (
            not (self.encoding or self.fences or self.is_rewritten) and self.sheet is None and bool(self.source.suffix)
        )


def suffix_of(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def partition_of(file: Path) -> dict[str, str]:
    """The columns that folders such as day=2024-03-01 give a file, as Hive and Spark write them."""
    folders = (re.fullmatch(r"(\w+)=(.+)", folder) for folder in Path(os.path.normpath(file.absolute())).parent.parts)
    return {found[1]: unquote(found[2]) for found in folders if found and found[2] != "__HIVE_DEFAULT_PARTITION__"}


def new_path(folder: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=folder), "copy")


def plain_file(source: Path, title: str, encoding: str | None, folder: Path) -> PlainFile:
    """The file itself if it is plain already, or else a copy in `folder`."""
    path = _unzipped(source, title, folder) if _start(source, title).startswith(b"\x1f\x8b") else source
    start = _start(path, title)
    if start.startswith(b"PAR1"):
        return PlainFile(title, source, path, Format.PARQUET)
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return PlainFile(title, source, path, Format.WORKBOOK)
    if start[8:12] == b"DUCK":
        raise InputError(f"{title} is a DuckDB database. Name one of its tables as the source.\nTry: --db {title}")
    if what := next((what for magic, what in _NOT_READ.items() if start.startswith(magic)), None):
        raise InputError(f"{title} is {what}. A file must be CSV, TSV, JSON Lines, Parquet or xlsx, plain or gzipped.")
    file = PlainFile(title, source, path, Format.DELIMITED)
    try:
        file = _surveyed(_decoded(file, encoding, folder) if encoding else file)
    except UnicodeDecodeError as error:
        file = _surveyed(_decoded(file, _encoding_of(error, title), folder))
    file = _unfenced(file, folder)
    return replace(file, format=_text_format(file))


def _start(path: Path, title: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4096)
    except OSError as error:
        raise InputError(f"Cannot read {title}: {error.strerror}.") from None


def _unzipped(source: Path, title: str, folder: Path) -> Path:
    """Unzipped once, the file is checked to its end, and the engine can read it on every thread."""
    path = new_path(folder)
    try:
        with gzip.open(source) as zipped, path.open("wb") as plain:
            shutil.copyfileobj(zipped, plain, CHUNK)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{title} is a damaged or unfinished gzip file: {error}. Copy or export it again.") from None
    return path


def _surveyed(file: PlainFile) -> PlainFile:
    """Raises UnicodeDecodeError unless the file is UTF-8."""
    absent, is_ascii = set(WATCHED), True
    decoder = codecs.getincrementaldecoder("utf-8")()
    with file.path.open("rb") as stream:
        for number, chunk in enumerate(iter(partial(stream.read, CHUNK), b"")):
            if number == 0 and not file.encoding and chunk[:400].count(0) * 4 > len(chunk[:400]):
                raise UnicodeDecodeError("utf-8", chunk, 0, 1, "UTF-16 with no byte order mark")
            absent = {byte for byte in absent if byte not in chunk}
            is_ascii = is_ascii and chunk.isascii()
            if not is_ascii:
                decoder.decode(chunk)
        decoder.decode(b"", final=True)
    return replace(file, holds=frozenset(WATCHED) - absent, is_ascii=is_ascii)


def _encoding_of(error: UnicodeDecodeError, title: str) -> str:
    import chardet

    evidence = error.object[max(0, error.start - 2000) & ~3 :]  # from just before the first odd byte
    encoding = chardet.detect(evidence, include_encodings=_ENCODINGS.split())["encoding"]
    if encoding is None:
        raise InputError(f"{title} is not text, Parquet or a workbook. If it is text, name its encoding: --encoding")
    return encoding


def _decoded(file: PlainFile, encoding: str, folder: Path) -> PlainFile:
    path = new_path(folder)
    try:
        with file.path.open(encoding=encoding) as text, path.open("w", encoding="utf-8", newline="") as plain:
            shutil.copyfileobj(text, plain, CHUNK)
    except UnicodeError:
        raise InputError(
            f"{file.title}, line {_first_undecodable(file.path, encoding):,}: this is not {encoding} text.\n"
            "Try: --encoding with the file's own, such as cp1252, cp1250 or utf-16"
        ) from None
    return replace(file, path=path, encoding=encoding)


def _first_undecodable(path: Path, encoding: str) -> int:
    try:
        with path.open(encoding=encoding, errors="replace") as text:
            return next((number for number, line in enumerate(text, 1) if "\ufffd" in line), 1)
    except UnicodeError:  # no byte order mark
        return 1


def _unfenced(file: PlainFile, folder: Path) -> PlainFile:
    """An opening fence leaves an empty line, so that the others keep their numbers."""
    with file.path.open("rb") as content:
        opening = OPENING_FENCE.match(content.read(256))
        tail_start = content.seek(max(0, content.seek(0, os.SEEK_END) - 256))
        closing = _CLOSING_FENCE.search(content.read())
        if not (opening or closing):
            return file
        path, start = new_path(folder), content.seek(opening.end() if opening else 0)
        with path.open("wb") as copy:
            shutil.copyfileobj(content, copy, CHUNK)
            if closing:
                copy.truncate(tail_start + closing.start() - start)
    return replace(file, path=path, fences=bool(opening) + bool(closing))


def _text_format(file: PlainFile) -> Format:
    start = _start(file.path, file.title)
    text = start.removeprefix(codecs.BOM_UTF8).lstrip()
    if not text and len(start) < 4096:
        return Format.EMPTY
    suffix = suffix_of(file.source)
    looks_json = b"".join(text.split()).startswith((b'{"', b'[{"', b'["'))
    return Format.JSON if suffix in _JSON_SUFFIXES or (looks_json and suffix != ".csv") else Format.DELIMITED
