"""JSON Lines, or one JSON array of objects. Each key is a column."""

import codecs
import glob
import itertools
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from sqlmine.engine.run import Run
from sqlmine.engine.values import Literal, Name, Sql
from sqlmine.errors import InputError, SqlmineError
from sqlmine.sources.options import folded
from sqlmine.sources.text.decoding import PlainFile, new_path, suffix_of
from sqlmine.sources.text.head import HEAD_LINES, distinct_names
from sqlmine.sources.text.records import lines_of, shown
from sqlmine.sources.text.table import TextTable

_WRAPPERS = ("data", "rows", "records", "results", "value")


class JsonRows(TextTable):
    def __init__(self, run: Run, files: Sequence[PlainFile], folder: Path) -> None:
        super().__init__(run, [_unwrapped(_readable(file, folder), folder) for file in files])
        try:
            found = run.fetch("sources/text/json_keys", values=self._values(printed=False))
        except SqlmineError as error:
            self.mend(error)
            raise
        kinds = {kind for kind, *_ in found}
        if kinds - {"OBJECT"} and kinds != {"ARRAY"}:
            self._refuse_first_broken(dict)
            raise InputError(f"{files[0].title} must hold an object for each row, or a list of items for each basket.")
        if repeated := next((key for _, key, _, is_repeated in found if is_repeated), None):
            raise InputError(f'An object in {files[0].title} has the key "{repeated}" twice. Rename or remove one.')
        # Spellings of a key are one column, unless some object has two of them.
        rivals = {folded(key) for _, key, has_rival, _ in found if has_rival}
        columns: dict[str, list[str]] = {}
        for _, key, *_ in found:
            if key is not None and key.strip():
                columns.setdefault(key if folded(key) in rivals else folded(key), []).append(key)
        names = distinct_names([keys[0].strip() for keys in columns.values()])
        self._keys = dict(zip(names, columns.values(), strict=True))
        self.names = ["item"] if kinds == {"ARRAY"} else names

    def relation(self, names: Sequence[str], printed: bool = False) -> Sql:
        pointers = {name: [_pointer(key) for key in self._keys.get(name, [])] or [Literal("$")] for name in names}
        paths = [path for paths in pointers.values() for path in paths]
        places = {path: place for place, path in enumerate(paths, 1)}
        columns = [(Name(name), [places[path] for path in own]) for name, own in pointers.items()]
        return self.run.view("sources/text/json", values=self._values(printed), paths=paths, columns=columns)

    def mend(self, error: SqlmineError) -> bool:
        if "JSON" in str(error):
            self._refuse_first_broken(object)
            raise InputError(f"Cannot read {self.files[0].title} as JSON: {error}") from None
        return False

    def first_values(self, name: str) -> list[str]:
        rows = self.run.fetch("sources/first_rows", relation=self.relation([name]), rows=HEAD_LINES)
        return [value for (value,) in rows if value]

    def holds(self, characters: str) -> bool:
        return True  # any may be escaped

    @property
    def is_ascii(self) -> bool:
        return False

    def _values(self, printed: bool) -> Sql:
        if printed and not all(file.is_as_written for file in self.files):
            raise InputError("One query cannot read this file as it is written. Store it first with sqlmine load.")
        scans = [
            (Literal(glob.escape(str(file.source if printed else file.path))), Literal(_framing(file)))
            for file in self.files
        ]
        return self.run.view("sources/text/json_values", scans=scans)

    def _refuse_first_broken(self, kind: type) -> None:
        for file in self.files:
            if _framing(file) == "array":
                continue
            for number, line in enumerate(lines_of(file), 1):
                try:
                    problem = "" if not line.strip() or isinstance(json.loads(line), kind) else "not an object"
                except ValueError as error:
                    problem = f"not valid JSON ({getattr(error, 'msg', error)})"
                if problem:
                    raise InputError(f"{file.title}, line {number}: {problem}: {shown(line)}\nMend or remove the line.")


def _readable(file: PlainFile, folder: Path) -> PlainFile:
    """The engine's JSON reader takes no byte order mark, and no bare carriage return as a line end."""
    with file.path.open("rb") as content:
        start = content.read(1 << 16)
    if not (start.startswith(codecs.BOM_UTF8) or re.search(rb"\r[^\n]", start)):
        return file
    path = new_path(folder)
    with path.open("w", encoding="utf-8") as target:
        target.writelines(lines_of(file))
    return replace(file, path=path, is_rewritten=True)


def _unwrapped(file: PlainFile, folder: Path) -> PlainFile:
    """A file that is one object around all its rows, or around its columns as pandas writes them, as JSON Lines."""
    is_lines = suffix_of(file.source) in (".jsonl", ".ndjson")
    lines = [] if is_lines else list(itertools.islice(filter(str.strip, lines_of(file)), 2))
    if not lines or not lines[0].lstrip().startswith("{") or (lines[1:] and lines[1].startswith("{")):
        return file
    try:
        whole = json.loads(file.path.read_bytes(), parse_float=Decimal)
    except ValueError:
        return file
    if all(isinstance(column, dict) for column in whole.values()):
        rows = _labelled_rows(file, whole)
    else:
        rows = next((whole[key] for key in _WRAPPERS if isinstance(whole.get(key), list)), [])
        if isinstance(columns := whole.get("columns"), list) and all(isinstance(row, list) for row in rows):
            names = [str(column.get("name") if isinstance(column, dict) else column) for column in columns]
            rows = [dict(zip(names, row, strict=False)) for row in rows]
    if not rows or not all(isinstance(row, dict) for row in rows):
        return file
    path = new_path(folder)
    path.write_bytes(msgspec.json.Encoder(decimal_format="number").encode_lines(rows))
    return replace(file, path=path, is_rewritten=True)


def _labelled_rows(file: PlainFile, whole: dict[str, dict[str, Any]]) -> list[Any]:
    """Of objects within an object, the side whose keys are row numbers has the rows."""
    labels = dict.fromkeys(label for inner in whole.values() for label in inner)
    if all(map(str.isdigit, whole)) == all(map(str.isdigit, labels)) and labels:
        raise InputError(
            f"{file.title} is an object of objects, and either may be the rows.\n"
            'Try: an array of an object a row, as pandas writes with orient="records"'
        )
    if all(map(str.isdigit, whole)):
        return list(whole.values())
    return [{name: column.get(label) for name, column in whole.items()} for label in labels]


def _framing(file: PlainFile) -> str:
    with file.path.open(encoding="utf-8") as text:
        start = text.read(4096)
    if re.match(r"\s*\[\s*([{\[]|\]\s*\Z)", start):
        return "array"
    first = next(itertools.dropwhile(str.isspace, start.splitlines(keepends=True)), "")
    return "unstructured" if first.strip() == "{" or "}{" in first else "newline_delimited"


def _pointer(key: str) -> Literal:
    return Literal('$."' + key.replace("\\", "\\\\").replace('"', '\\"') + '"')
