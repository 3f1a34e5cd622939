"""The types that a stored table's columns must take, to hold new rows with no digit lost."""

import re
from collections.abc import Mapping

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Sql, Table

FLOAT_DIGITS = 15  # that a float is sure to give back
_HOLDS = {Kind.FLOAT: (Kind.INTEGER, Kind.DECIMAL), Kind.DECIMAL: (Kind.INTEGER,), Kind.TIMESTAMP: (Kind.DATE,)}


def wider_kind(run: Run, stored: Column, new: Column, rows: Sql) -> Kind | None:
    """The kind that a stored column must become, to hold the new one's values in `rows` unchanged."""
    if stored.kind is Kind.DECIMAL and new.kind.is_number:
        digits = _digits(stored)
        if not (digits and _exceeds(run, rows, new, *digits)):
            return None
        return Kind.FLOAT if fits_float(run, rows, new) else Kind.TEXT
    if stored.kind in (new.kind, Kind.TEXT, Kind.OTHER, Kind.UNKNOWN) or (stored.kind, new.kind) == (
        Kind.UUID,
        Kind.TEXT,
    ):
        return None
    if new.kind in _HOLDS.get(stored.kind, ()):
        return None if fits_float(run, rows, new) else Kind.TEXT
    return new.kind if stored.kind in _HOLDS.get(new.kind, ()) else Kind.TEXT


def fits_float(run: Run, rows: Sql, column: Column) -> bool:
    if column.kind is Kind.DECIMAL:
        type = _type(Kind.DECIMAL, column)
        return not run.fetch_one("sources/changed_by_float", rows=rows, column=column, type=type)[0]
    return column.kind is not Kind.INTEGER or not _exceeds(run, rows, column, FLOAT_DIGITS, 0)


def united(run: Run, old: Sql, new: Sql, wider: Mapping[str, Kind]) -> Table:
    """The rows of both. A number that becomes text has no needless zeros, so 12 is still 12 after being a float."""
    columns = [[column for column in run.describe(rows) if column.name in wider] for rows in (old, new)]
    types = {column.name: _type(wider[column.name], column) for column in columns[1]}
    casts = [[(c, types[c.name]) for c in side] for side in columns]
    return run.store("sources/widened", sides=list(zip((old, new), casts, strict=True)))


def _type(kind: Kind, new: Column) -> Sql | None:
    """None for text."""
    if kind is Kind.DECIMAL:
        return Sql(f"DECIMAL(38, {(_digits(new) or (38, 9))[1]})")
    return {Kind.FLOAT: Sql("DOUBLE"), Kind.TIMESTAMP: Sql("TIMESTAMP"), Kind.TEXT: None}.get(kind, Sql(new.type))


def _digits(column: Column) -> tuple[int, int] | None:
    """A decimal's precision and scale, where it has them, and within the embedded engine's bounds."""
    found = re.search(r"\((\d+), ?(\d+)\)", column.type)
    return (min(int(found[1]), 38), min(int(found[2]), 38)) if found else None


def _exceeds(run: Run, rows: Sql, column: Column, precision: int, scale: int) -> bool:
    bound = 10.0 ** (precision - scale)
    return bool(run.fetch_one("sources/digits", rows=rows, column=column, bound=bound, scale=scale)[0])
