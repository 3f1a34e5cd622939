"""An open source: its columns, and a way to get its rows into the engine that mines."""

import difflib
import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from sqlmine.engine.control import Checked
from sqlmine.engine.database import Database
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.engine import Engine
from sqlmine.engine.run import Run
from sqlmine.engine.store import Row, Store
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Column, Literal, Name, Sql, Table
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.loose import retyped
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")

FIRST_ROWS = 300
_ROW_LABEL = re.compile(r"__index_level_\d+__|Unnamed: 0")
ColumnNames = str | Sequence[str]  # a list, or text with commas


class Relation(NamedTuple):
    """Rows in the run's engine that stay the same however often they are read. Give `sql` an alias."""

    sql: Sql
    columns: list[Column]


class Rows:
    def __init__(
        self,
        db: Database,
        run: Run,
        store: Store,
        relation: Sql,
        where: Sql | None,
        origin: Origin,
        *,
        holds_still: bool,
        is_computed: bool = False,
        missing: Sequence[str] = (),
        columns: list[Column] | None = None,
    ) -> None:
        self._db = db
        self.run = run
        self.origin = origin
        self.where = where
        self._store = store
        self._holds_still = holds_still
        self.is_computed = is_computed  # a view or query, whose first rows may take as long as all of them
        self._rows_read: int | None = None
        self._first_rows: list[Row] | None = None
        self._has_spoken = False
        self.index: list[Column] = []  # the columns that were a data frame's named index
        self._first_texts: dict[Column, list[str]] = {}
        self._spelling_kept: dict[str, bool] = {}  # with whether each is a key that load stores
        try:
            self.columns = columns or store.describe(f"SELECT * FROM {relation}")
        except InputError as error:
            raise InputError(f"Cannot read {origin.title}: {error}") from None
        self._relation = without_marks(store.dialect, relation, self.columns, missing)  # what follows FROM, in `store`

    @property
    def dialect(self) -> Dialect:
        """That of the database which holds the source."""
        return self._store.dialect

    @property
    def row_labels(self) -> list[Column]:
        """The columns in which pandas or R saved a frame's index, for want of a name."""
        return [column for column in self.columns if _ROW_LABEL.fullmatch(column.name)]

    @property
    def of_folders(self) -> list[Column]:
        """The columns that are in the files' paths alone."""
        return []

    def keep_spelling(self, aliases: Iterable[str], *, as_keys: bool = False) -> None:
        """Read the columns under these names as they were written, wherever a type would give other text back."""
        self._spelling_kept |= dict.fromkeys(aliases, as_keys)

    @cached_property
    def _by_name(self) -> dict[Callable[[str], str], dict[str, list[Column]]]:
        """The columns under each way of comparing names, from the strictest."""
        indexes: dict[Callable[[str], str], dict[str, list[Column]]] = {str: {}, str.lower: {}, _loosely: {}}
        for fold, by_name in indexes.items():
            for column in self.columns:
                by_name.setdefault(fold(column.name), []).append(column)
        return indexes

    def column(self, name: str, flag: str) -> Column:
        """The column that the user means by `name`, given for `flag`."""
        if not isinstance(name, str | Integral):
            raise InputError(f"{flag} takes the name of a column, not a {type(name).__name__}.")
        name = str(name)
        for fold, by_name in self._by_name.items():
            found = by_name.get(fold(name), [])
            if len(found) == 1:
                return found[0]
        suggestion = flag_value(self.nearest(name, flag))
        raise InputError(
            f'{self.origin.title} has no column "{name}". Its columns are {self.listed}.\nTry: {flag} {suggestion}'
        )

    @property
    def listed(self) -> str:
        """The columns' names, for a message."""
        return ", ".join(column.name for column in self.columns[:30]) + (", …" if len(self.columns) > 30 else "")

    def nearest(self, name: str, flag: str, but: str | None = None) -> str:
        """The column that is likeliest to be meant."""
        names = [column.name for column in self.columns]
        return max(names, key=lambda other: (other != but, _likeness(name, flag, other)))

    def first_values(self, column: Column) -> list[str]:
        """The column's values on the first rows, as text."""
        if self._first_rows is None:
            self._first_rows = self._first(self.columns, as_text=False)
        place = self.columns.index(column)
        return [str(row[place]).strip() for row in self._first_rows if row[place] is not None]

    def first_texts(self, column: Column) -> list[str]:
        """Like `first_values`, as the store spells them and without reading the other columns."""
        if column not in self._first_texts:
            self._first_texts[column] = [text.strip() for (text,) in self._first([column], as_text=True) if text]
        return self._first_texts[column]

    def _first(self, columns: Sequence[Column], as_text: bool) -> list[Row]:
        context = {"relation": self._relation, "columns": columns, "as_text": as_text}
        return self._store.fetch_first(render("sources/values", self._store.dialect, context), FIRST_ROWS)

    def columns_named(self, names: ColumnNames, flag: str) -> list[Column]:
        if isinstance(names, str):
            is_one_name = any(column.name == names for column in self.columns)
            names = [names] if is_one_name else names.split(",")
        return list(dict.fromkeys(self.column(name, flag) for name in names))

    def read(
        self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str] = (), *, quietly: bool = False
    ) -> Relation:
        """The rows that pass `--where`, with each column or condition under the name that maps to it.

        The columns of a text file or of SQLite are typed by what they hold, except those in `verbatim`. The first
        read says what was read, unless the caller will do so and reads `quietly`.
        """
        if self.run.engine.log.control.is_checking:
            self._check(columns, verbatim)
            raise Checked
        self.origin |= Origin("", sql="\n".join(value.text for value in columns.values() if isinstance(value, Sql)))
        sql = self._fetch(columns, verbatim)
        self._rows_read = sql.rows if isinstance(sql, Table) else None
        if not (quietly or self._has_spoken) and log.isEnabledFor(
            logging.INFO if self._rows_read is None else logging.WARNING
        ):
            if self._rows_read is None:
                self._rows_read = count_rows(self.run, sql)
            self.say_what_was_read(self._rows_read)
        return Relation(sql, self.run.describe(sql))

    def say_what_was_read(self, rows: int) -> None:
        self._rows_read = rows
        self.say(rows, "row", counted(len(self.columns), "column"))

    def select(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str] = ()) -> str:
        """The checked SELECT behind `read`."""
        return self._checked(select_columns(self._store.dialect, self._relation, columns, self.where))

    def say(self, rows: int, unit: str, contents: str, dropped: Mapping[str, int] | None = None, how: str = "") -> None:
        """Log the one line on what was read: `rows` that passed `--where`, of which the caller `dropped` some."""
        self._has_spoken = True
        left_out = self.left_out()
        faults = {reason: count for reason, count in {**left_out, **(dropped or {})}.items() if count}
        reasons = [f"{count:,} {reason}" for reason, count in faults.items()]
        total = sum(faults.values())
        filtered = ""
        if self.where:
            everything = self._count_all() if self._rows_read is not None and log.isEnabledFor(logging.INFO) else None
            if everything is None or self._rows_read is None:
                filtered = " that meet --where"
            elif everything > self._rows_read:
                total += everything - self._rows_read
                reasons.append(f"{everything - self._rows_read:,} by --where")
                rows += everything - self._rows_read
        files = f" from {len(self.origin.files):,} files" if len(self.origin.files) > 1 else ""
        why = f" ({', '.join(reasons)})" if len(reasons) > 1 else "".join(" " + r.split(" ", 1)[1] for r in reasons)
        remarks = self.remarks()
        log.log(
            logging.WARNING if faults or remarks else logging.INFO,
            f"Read {counted(rows + sum(left_out.values()), unit)}{filtered}{files}{how and f' ({how})'}: {contents}, "
            f"{counted(total, unit)} left out{why}{''.join('; ' + remark for remark in remarks)}.",
        )

    def left_out(self) -> dict[str, int]:
        """How many lines never became rows, by the reason."""
        return {}

    def remarks(self) -> list[str]:
        """What was guessed in reading."""
        return []

    def _count_all(self) -> int | None:
        """The rows before `--where`, if the embedded engine holds them, so that counting is cheap."""
        if not (self._holds_still and self._store is self._db.local):
            return None
        return int(self.run.fetch_one("sources/count", relation=self._relation)[0])

    def _fetch(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str]) -> Sql:
        select, run = self.select(columns, verbatim), self.run
        if self._store is not run.engine:
            log.warning(
                f"{_why_copied(self._store)}: copying the needed columns into a local DuckDB, and mining there."
            )
            free = {
                a: c for a, c in columns.items() if isinstance(c, Column) and a not in {*verbatim, *self._spelling_kept}
            }
            return copied(self._store, select, self._db, run, free)
        if self._holds_still and not any(isinstance(c, Sql) for c in (self.where, *columns.values())):
            return subquery(select)
        # A view or a condition may be slow, or answer differently each time.
        return run.engine.hold(run.new_name("source"), select)

    def _check(self, columns: Mapping[str, Column | Sql], verbatim: Sequence[str]) -> None:
        """Find what can be found wrong without reading the rows."""
        self.select(columns, verbatim)

    def _checked(self, select: str) -> str:
        try:
            self._store.check(select)
        except InputError as error:
            raise InputError(f"Cannot apply the condition to {self.origin.title}: {error}") from None
        return select


def copied(store: Store, select: str, db: Database, run: Run, columns: Mapping[str, Column]) -> Table:
    """A SELECT's rows in the embedded engine. Those of its `columns` that the store types loosely are retyped."""
    copy = store.download(select, db.local, run.new_name("source"))
    return retyped(run, copy, columns) if store.dialect.has_loose_types else copy


def count_rows(run: Run, rows: Sql) -> int:
    """How many rows a table or subquery has."""
    if isinstance(rows, Table):
        return rows.rows
    return int(run.fetch_one("sources/count", relation=Sql(f"{rows} AS source"))[0])


def flag_value(name: str) -> str:
    """A column's name as it is typed on the command line."""
    return name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'


def without_marks(dialect: Dialect, relation: Sql, columns: Sequence[Column], marks: Sequence[str]) -> Sql:
    """The relation with NULL for each value that `--missing` names."""
    if not marks:
        return relation
    numbers = [Literal(Decimal(mark)) for mark in marks if re.fullmatch(r"-?\d+(\.\d+)?", mark)]
    days = [Literal(mark) for mark in marks if re.fullmatch(r"\d{4}-\d\d-\d\d", mark)]
    context = {"relation": relation, "columns": columns, "numbers": numbers, "days": days}
    select = render("sources/without_marks", dialect, {**context, "marks": list(map(Literal, marks))})
    return Sql(f"{subquery(select)} AS source")


def select_columns(dialect: Dialect, relation: Sql, columns: Mapping[str, Column | Sql], where: Sql | None) -> str:
    picked = [(Name(name), value) for name, value in columns.items()]
    return render("sources/select", dialect, {"relation": relation, "columns": picked, "where": where})


def _loosely(name: str) -> str:
    return name.strip().strip('"').casefold()


def _likeness(typed: str, flag: str, name: str) -> float:
    usual = {"--basket": "order invoice transaction receipt", "--item": "product sku stock article"}
    hints = [typed.lower(), *usual.get(flag, "").split()]
    return sum(hint in name.lower() for hint in hints) + difflib.SequenceMatcher(a=hints[0], b=name.lower()).ratio()


def _why_copied(store: Store) -> str:
    if not isinstance(store, Engine):
        return f"{store.title} cannot mine in place"
    return "As --local asks" if store.can_mine else f"This connection to {store.title} may not create tables"
