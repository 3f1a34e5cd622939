"""The columns that a model learns from: choosing them, reading them, and telling which only identify rows."""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Name, Sql
from sqlmine.errors import InputError
from sqlmine.results.models import Holds, Input
from sqlmine.sources.rows import ColumnNames, Rows
from sqlmine.sources.text.rows import TextRows

log = logging.getLogger("sqlmine")

FEWEST_ROWS_FOR_AN_ID = 20
NEARLY_ALL = 0.9
COUNTED_VALUES = 20_000  # past this many rows, distinct values are counted in a share of the hashes
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|key|uuid|rowid|rownames?|index|row|serial)$)|[a-z](Id|ID)$")
_HOLDS = {
    Kind.INTEGER: Holds.NUMBER,
    Kind.DECIMAL: Holds.NUMBER,
    Kind.FLOAT: Holds.NUMBER,
    Kind.DATE: Holds.DATE,
    Kind.TIMESTAMP: Holds.TIMESTAMP,
    Kind.BOOLEAN: Holds.BOOLEAN,
    Kind.TEXT: Holds.CATEGORY,
    Kind.UUID: Holds.CATEGORY,
}


class Feature(NamedTuple):
    input: Input  # under the source's name for it
    column: Column  # in the relation that was read

    @property
    def name(self) -> str:
        return self.input.name

    def value(self, dialect: Dialect) -> Sql:
        return feature_value(dialect, self.column, self.input.holds)


class Features(NamedTuple):
    rows: Sql  # a relation that needs an alias
    features: list[Feature]
    others: dict[str, Column]


class Identifier(NamedTuple):
    feature: Feature
    reason: str  # follows the column's name in a sentence
    is_certain: bool  # False for a running number whose name does not say that it is an id


def choose_features(
    rows: Rows, features: ColumnNames | None, ignore: ColumnNames | None, reserved: Sequence[Column] = ()
) -> list[Column]:
    """The columns named by `features`, or else all but the `reserved`; less those in `ignore`."""
    ignored = rows.columns_named(ignore, "--ignore") if ignore else []
    named = rows.columns_named(features, "--features") if features else [c for c in rows.columns if c not in reserved]
    chosen = [column for column in named if column not in ignored]
    if not features and (labels := [column for column in (*rows.index, *rows.row_labels) if column in chosen]):
        log.warning(f'Left out "{labels[0].name}", which only labels the rows. --features can name it.')
        chosen = [column for column in chosen if column not in labels]
    unusable = [column for column in chosen if column.kind not in (*_HOLDS, Kind.UNKNOWN)]
    for column in unusable:
        problem = f'"{column.name}" holds {column.type}, which is no number, time or category'
        if features:
            raise InputError(f"{problem}. Leave it out of --features, or convert it in a SELECT.")
        log.warning(f"{problem}: it is left out.")
    return [column for column in chosen if column not in unusable]


def read_features(
    rows: Rows,
    columns: Sequence[Column],
    others: Mapping[str, Column] | None = None,
    categories: Sequence[Column] = (),
    verbatim: Sequence[str] = (),
) -> Features:
    """Read the columns as f0, f1, …, beside `others` under their keys. `categories` are so whatever their type."""
    aliased = {f"f{number}": column for number, column in enumerate(columns)}
    codes = {alias: column for alias, column in aliased.items() if column in categories and alias not in verbatim}
    # Codes that are plain numbers are typed as load would type them, so that one model serves the file and its table.
    as_typed = [a for a, c in codes.items() if not (isinstance(rows, TextRows) and rows.holds_plain_numbers(c))]
    relation = rows.read({**aliased, **(others or {})}, [*as_typed, *verbatim])
    read = {column.name: column for column in relation.columns}
    features = []
    for alias, column in aliased.items():
        kind = read[alias].kind
        holds = Holds.CATEGORY if column in categories else _HOLDS.get(kind, Holds.CATEGORY)
        features.append(Feature(Input(column.name, holds, kind), read[alias]))
    return Features(relation.sql, features, {alias: read[alias] for alias in others or {}})


def holds_of(column: Column) -> Holds | None:
    return _HOLDS.get(column.kind)


def category_text(dialect: Dialect, column: Column) -> Sql:
    """Without spaces around it, as a text file is read: a table's CHAR column is the same as its export."""
    text = dialect.label(dialect.quote_name(Name(column.name)), column.kind)
    return Sql(f"trim(BOTH ' ' FROM {text})") if column.kind is Kind.TEXT else text


def feature_value(dialect: Dialect, column: Column, holds: Holds) -> Sql:
    """The column as a float (days or microseconds, for a time) or as text. NULL if it is blank or not finite."""
    value = dialect.quote_name(Name(column.name))
    if not holds.is_ordered:
        text = category_text(dialect, column)
        if column.kind not in (Kind.TEXT, Kind.FLOAT):
            return text
        cases = f"WHEN {dialect.is_present(value, column.kind)} THEN {text}"
        if column.kind is Kind.TEXT:  # trimming is slow, and most text needs none
            plain = dialect.exact_text(value)
            cases = f"WHEN {plain} >= '!' AND {plain} NOT LIKE '% ' THEN {plain} {cases}"
        return Sql(f"CASE {cases} END")
    if holds is Holds.DATE:
        return dialect.as_float(dialect.epoch_days(value if column.kind is Kind.DATE else f"CAST({value} AS DATE)"))
    if holds is Holds.TIMESTAMP:
        return dialect.as_float(dialect.epoch_micros(value))
    number = dialect.as_float(value)
    return number if column.kind is Kind.INTEGER else Sql(f"CASE WHEN {dialect.is_finite(number)} THEN {number} END")


def find_identifiers(
    run: Run, rows: Sql, features: Sequence[Feature], fewest_rows: int = FEWEST_ROWS_FOR_AN_ID
) -> list[Identifier]:
    """Running numbers, and text that is nearly all distinct. A measurement without repeats is neither."""
    integers = [f for f in features if f.column.kind is Kind.INTEGER and f.input.holds is Holds.NUMBER]
    suspects = [f for f in features if f.input.holds is Holds.CATEGORY]
    if not integers and not suspects:
        return []
    count, *ranges = run.fetch_one("sources/feature_ranges", rows=rows, integers=[f.column for f in integers])
    for feature, present, low, high in zip(integers, ranges[::3], ranges[1::3], ranges[2::3], strict=True):
        span = high - low + 1 if present else 0
        if present and span >= NEARLY_ALL * present and (NEARLY_ALL * span <= present or _is_named_as_id(feature)):
            suspects.append(feature)
    if count < fewest_rows or not suspects:
        return []
    columns, one_in = [f.column for f in suspects], max(1, count // COUNTED_VALUES)
    variety = run.fetch_one("sources/feature_variety", rows=rows, columns=columns, one_in=one_in)
    return [
        Identifier(feature, "is a running number", _is_named_as_id(feature))
        if feature in integers
        else Identifier(feature, "has a different value in nearly every row", True)
        for feature, present, distinct in zip(suspects, variety[::2], variety[1::2], strict=True)
        if present >= fewest_rows and distinct >= NEARLY_ALL * present
    ]


def _is_named_as_id(feature: Feature) -> bool:
    return bool(_ID_NAME.search(feature.name))
