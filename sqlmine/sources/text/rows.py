"""Rows of text files, with each column typed by what the whole of it holds.

A sample suggests the types, and one pass both casts the values and proves that each fits. Only if one does not,
or the sample is unusual, is every value looked at first.
"""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from sqlmine.engine.database import Database
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql, Table
from sqlmine.errors import InputError, SqlmineError
from sqlmine.results.origin import Origin
from sqlmine.sources.options import FileOptions
from sqlmine.sources.rows import Rows, count_rows, select_columns
from sqlmine.sources.text.records import BLANK
from sqlmine.sources.text.shapes import MISSING_MARKS, Form, Seen, Shapes, Typing, type_columns
from sqlmine.sources.text.table import TextTable
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")
T = TypeVar("T")

SAMPLE_VALUES = 20_000
_ENDINGS = {" ": " ", "\t": "\t", "\0": "\0", "\n": '"'}  # each with the character that a file needs to have it
_MISFIT = "sqlmine: misfit"
_MARKS = list(map(Literal, sorted(MISSING_MARKS)))


class Cast(NamedTuple):
    source: Name
    name: Name
    kind: Kind
    form: Form
    is_guess: bool
    unit: Literal | None = None


class TextRows(Rows):
    def __init__(
        self, db: Database, run: Run, table: TextTable, where: Sql | None, origin: Origin, options: FileOptions
    ) -> None:
        self.table = table
        self.typings: dict[str, Typing] = {}
        self._options = options
        self._guessed: set[str] = set()  # columns typed by a sample
        self._shapes: dict[str, Shapes] = {}
        self._last_needed: list[str] = []
        self._made_whole: set[str] = set()
        if not table.names:
            raise InputError(f"{origin.title} is empty: it has not even a header. Check the export that made it.")
        columns = [Column(name, Kind.TEXT, "VARCHAR") for name in table.names]
        self.typings.update(dict.fromkeys(table.numbered, Typing(Kind.INTEGER)))
        super().__init__(db, run, run.engine, Sql(""), where, origin, holds_still=False, columns=columns)
        self._as_text = {column.name for column in self.columns_named(options.as_text or (), "--as-text")}

    def select(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str] = ()) -> str:
        """A SELECT on the user's own files, to be printed. They are read once, to be sure that it will work."""
        if not self._last_needed:
            self.run.drop(self._fetch(columns, verbatim))
        return self._select(columns, self._settle(columns, verbatim), printed=True)

    def holds_plain_numbers(self, column: Column) -> bool:
        """Whether reading it as numbers keeps its values apart, as it would not 1.1 and 1.10."""
        while True:
            try:
                context = {"cleaned": self._cleaned([column.name]), "column": column, "marks": _MARKS}
                return bool(self.run.fetch_one("sources/text/spelled_once", **context)[0])
            except SqlmineError as error:
                if not self.table.mend(error):
                    raise

    def pour(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str], sink: Callable[[str], T]) -> T:
        with self._db.local.using({"preserve_insertion_order": "true"}):
            while True:
                try:
                    return sink(self._select(columns, self._settle(columns, verbatim)))
                except SqlmineError as error:
                    if _MISFIT in str(error) and self._guessed:
                        self._look_at(sorted(self._guessed), sample=None)
                    elif not self.table.mend(error):
                        raise

    def first_values(self, column: Column) -> list[str]:
        return self.table.first_values(column.name)

    @property
    def row_labels(self) -> list[Column]:
        return self.columns[:1] if self.table.has_row_labels else super().row_labels

    @property
    def of_folders(self) -> list[Column]:
        return [column for column in self.columns if column.name in self.table.of_folders]

    def left_out(self) -> dict[str, int]:
        return self.table.left_out

    def remarks(self) -> list[str]:
        files = self.table.files
        remarks = [f'sheet "{files[0].sheet}"'] if files[0].sheet is not None else []
        if encoding := next((file.encoding for file in files if file.encoding), None):
            remarks.append(f"decoded as {encoding}" + ("" if self._options.encoding else " (see --encoding)"))
        if marked := {name: typing.marks for name, typing in self.typings.items() if typing.marks}:
            (name, first), count = next(iter(marked.items())), sum(seen.values for seen in marked.values())
            marks = f"{counted(count, 'mark')}{' such as' * (count > 1)}"
            remarks.append(f'{marks} "{first.example}" in {name} read as missing')
        remarks += [f"in {name}, 5.0 is read as 5 (see --as-text)" for name in sorted(self._made_whole)]
        doubts = [typing.doubt for typing in self.typings.values() if typing.doubt]
        return [*remarks, *self.table.remarks, *doubts[:3]]

    def _count_all(self) -> int | None:
        relation = self._cleaned(self._last_needed)  # already read once, so it needs no mending
        return count_rows(self.run, relation)

    def _fetch(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str]) -> Table:
        return self.pour(
            columns, verbatim, lambda select: self.run.engine.create(self.run.new_name("source"), [select])
        )

    def _check(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str]) -> None:
        self.pour(columns, verbatim, sink=str)

    def _typed_names(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str]) -> list[str]:
        """The columns that are wanted typed, or that a condition may name."""
        wanted = {value.name for name, value in columns.items() if isinstance(value, Column) and name not in verbatim}
        sql = " ".join(value.text for value in (self.where, *columns.values()) if isinstance(value, Sql)).lower()
        if sql:
            unquoted = sql.replace('""', '"')
            names = self.table.names
            wanted.update(n for n in names if re.search(rf"(?<!\w){re.escape(n.lower())}(?!\w)|columns\s*\(", unquoted))
        return [name for name in self.table.names if name in wanted]

    def _settle(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str]) -> list[str]:
        """Type the columns that need it, and return the aliases of those to read as typed."""
        names = {alias: c.name for alias, c in columns.items() if isinstance(c, Column) and alias not in verbatim}
        kept = {alias: name for alias, name in names.items() if alias in self._spelling_kept}
        self._sample([name for name in self._typed_names(columns, verbatim) if name not in self._shapes])
        respelled = [alias for alias, name in kept.items() if not self._spells_the_same(name)]
        typed = self._typed_names(columns, [*verbatim, *respelled])
        for name in {kept[alias] for alias in respelled}.difference(typed):  # no type, so nothing to prove or remark on
            self.typings.pop(name, None)
            self._guessed.discard(name)
        self._find_types(typed)
        empty = [alias for alias, name in names.items() if self.typings.get(name, Typing()).form is Form.EMPTY]
        return [*verbatim, *respelled, *empty]

    def _spells_the_same(self, name: str) -> bool:
        shapes = self._shapes.get(name, {})
        return name in self.table.numbered or (set(shapes) == {"integer"} and shapes["integer"].units == [""])

    def _has_whole_floats(self, name: str, is_stored_key: bool | None) -> bool:
        """One gap makes pandas write whole numbers as 5.0. That is undone only where they may meet another file's 5."""
        is_one_file = len(self.table.files) == 1
        may_meet = not is_one_file if is_stored_key is None else is_stored_key
        if name in self._as_text or name in self.table.numbered or not may_meet:
            return False
        values = self.table.first_values(name)
        pattern = r"-?(0|[1-9]\d*)(\.0)" + "?" * (not is_one_file)
        is_whole = bool(values) and all(re.fullmatch(pattern, value) for value in values)
        if is_whole and "." in values[0]:
            self._made_whole.add(name)
        return is_whole

    def _sample(self, names: list[str]) -> None:
        self.typings.update({name: Typing() for name in names if name in self._as_text and name not in self.typings})
        if new := [name for name in names if name not in self.typings]:
            self._look_at(new, sample=max(200, SAMPLE_VALUES // len(new)))

    def _find_types(self, names: list[str]) -> None:
        self._sample(names)
        if unusual := [name for name in names if name in self._guessed and not self.typings[name].is_simple]:
            self._look_at(unusual, sample=None)
        for name in names:
            if refusal := self.typings[name].refusal:
                raise InputError(f"{self.origin.title}: {refusal}")

    def _look_at(self, names: list[str], sample: int | None) -> None:
        """Type the columns by the shapes of their first `sample` values, or of all."""
        context = {"columns": list(map(Name, names)), "marks": _MARKS}
        try:
            found = self.run.fetch("sources/text/shapes", cleaned=self._cleaned(names), rows=sample, **context)
        except SqlmineError as error:
            if not self.table.mend(error):
                raise
            return self._look_at(names, sample)
        shapes: dict[str, dict[str, Seen]] = {name: {} for name in names}
        for place, shape, *seen in found:
            shapes[names[place]][shape] = Seen(*seen)
        rows = sum(seen.values for seen in shapes[names[0]].values())
        self._shapes |= {name: {s: seen for s, seen in own.items() if s != "missing"} for name, own in shapes.items()}
        typings = type_columns(self._shapes, self._options, self.table.usual_decimal)
        self.typings.update({name: typings[name] for name in names})
        self._guessed -= set(names)
        if rows == sample:  # text in a sample is text for good
            self._guessed |= {n for n in names if typings[n].kind is not Kind.TEXT or not typings[n].is_simple}
        return None

    def _cleaned(self, names: Sequence[str], printed: bool = False, unpadded: Sequence[str] = ()) -> Sql:
        table = self.table
        return self.run.view(
            "sources/text/cleaned",
            relation=table.relation(names, printed),
            columns=[Name(name) for name in names if name not in table.numbered],
            numbered=list(map(Name, table.numbered)),
            marks=list(map(Literal, self._options.marks)),
            blank=[ord(character) for character in BLANK if not table.is_ascii or character.isascii()],
            endings=[ord(end) for end, sign in _ENDINGS.items() if table.holds(sign)],
            unpadded=list(map(Name, unpadded)),
            is_ascii=table.is_ascii,
            may_neutralise=table.is_neutralised and table.holds("'"),
        )

    def _select(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str], printed: bool = False) -> str:
        typed = self._typed_names(columns, verbatim)
        casts = [
            Cast(Name(name), Name(name), typing.kind, typing.form, name in self._guessed and not printed, typing.unit)
            for name, typing in ((name, self.typings[name]) for name in typed)
        ]
        picked, needed = dict(columns), dict.fromkeys(typed)
        for name, value in columns.items():
            if isinstance(value, Column) and name in verbatim:
                needed[value.name] = None
                picked[name] = own = Column(f"{name}, as typed" if typed else name, Kind.TEXT, value.type)
                form = Form.WHOLE if self._has_whole_floats(value.name, self._spelling_kept.get(name)) else Form.TEXT
                casts.append(Cast(Name(value.name), Name(own.name), Kind.TEXT, form, is_guess=False))
        if not casts:
            needed[first := self.table.names[0]] = None
            casts.append(Cast(Name(first), Name(first), Kind.TEXT, Form.TEXT, is_guess=False))
        self._last_needed = list(needed)
        # Padding would fail the test of a guessed type, so such a column is trimmed only if it may well have some.
        is_tight = not (printed or self._options.marks or self.table.is_padded)
        as_typed = {value.name for name, value in columns.items() if isinstance(value, Column) and name in verbatim}
        unpadded = sorted(self._guessed - as_typed) if is_tight else []
        context = {
            "cleaned": self._cleaned(list(needed), printed, unpadded),
            "casts": casts,
            "Form": {f.name: f for f in Form},
        }
        relation = Sql(f"{self.run.view('sources/text/typed', **context)} AS source")
        return self._checked(select_columns(self.run.dialect, relation, picked, self.where))
