"""Rows made in Python, as a relation: written into the SQL if they are few, and otherwise sent to the engine."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run, Steps
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Kind, Literal, Name, Sql, Table

if TYPE_CHECKING:
    import pyarrow

MOST_WRITTEN = 5000  # values. Fewer are quicker to write out than Arrow is to load.

Columns = Mapping[str, tuple[Kind, Any]]  # each a sequence, or a NumPy array of numbers

_KINDS = {int: Kind.INTEGER, float: Kind.FLOAT, str: Kind.TEXT, bool: Kind.BOOLEAN}


def by_column(types: Mapping[str, type], rows: Sequence[Sequence[Any]]) -> Columns:
    columns = zip(*rows, strict=True) if rows else [()] * len(types)
    return {name: (_KINDS[held], values) for (name, held), values in zip(types.items(), columns, strict=True)}


def constants(steps: Steps, label: str, columns: Columns, is_result: bool = False) -> Table:
    """The rows as a stored step."""
    if isinstance(steps, Run) and _are_many(columns):
        return steps.upload(label, _as_arrow(columns), lasting=is_result)
    context = _context(steps.dialect, columns)
    if is_result:
        return steps.finish("engine/constants", **context)
    return steps.store("engine/constants", label, **context)


def lookup(run: Run, label: str, columns: Columns) -> Sql:
    """The rows for one statement to read, stored only if they are many. Give it an alias."""
    return run.upload(label, _as_arrow(columns)) if _are_many(columns) else written_out(run.dialect, columns)


def written_out(dialect: Dialect, columns: Columns) -> Sql:
    """The rows as a subquery, however many they are. Give it an alias."""
    return subquery(render("engine/constants", dialect, _context(dialect, columns)))


def _are_many(columns: Columns) -> bool:
    return sum(len(values) for _, values in columns.values()) > MOST_WRITTEN


def _context(dialect: Dialect, columns: Columns) -> dict[str, object]:
    types = {Kind.INTEGER: Sql("BIGINT"), Kind.FLOAT: dialect.float_type, Kind.TEXT: dialect.text_type}
    return {
        "columns": [(Name(name), types.get(kind) or Sql(kind.name)) for name, (kind, _) in columns.items()],
        "rows": list(zip(*(_spelled(dialect, *column) for column in columns.values()), strict=True)),
    }


def _spelled(dialect: Dialect, kind: Kind, values: Any) -> list[Sql]:
    return [
        dialect.constant_float(value)
        if kind is Kind.FLOAT and value is not None and math.isfinite(value)
        else dialect.quote_literal(Literal(value))
        for value in (values if isinstance(values, Sequence) else values.tolist())
    ]


def _as_arrow(columns: Columns) -> "pyarrow.Table":
    import numpy as np
    import pyarrow

    types = {
        Kind.INTEGER: pyarrow.int64(),
        Kind.FLOAT: pyarrow.float64(),
        Kind.TEXT: pyarrow.string(),
        Kind.BOOLEAN: pyarrow.bool_(),
        Kind.DATE: pyarrow.date32(),
        Kind.TIMESTAMP: pyarrow.timestamp("us"),
    }
    arrays = []
    for kind, values in columns.values():
        if isinstance(values, np.ndarray):  # pyarrow.array would spend half a second importing pandas
            numbers = np.ascontiguousarray(values, np.int64 if kind is Kind.INTEGER else np.float64)
            arrays.append(pyarrow.Array.from_buffers(types[kind], len(numbers), [None, pyarrow.py_buffer(numbers)]))
        else:
            arrays.append(pyarrow.array(values, types[kind]))
    return pyarrow.Table.from_arrays(arrays, names=list(columns))
