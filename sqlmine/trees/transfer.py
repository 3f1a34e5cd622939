"""Summaries on their way between the engine and NumPy."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.run import Run
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Literal, Name, Sql

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

MOST_VALUES_IN_SQL = 3_000  # fewer are quicker to write into a query than to upload


def fetch_columns(run: Run, template: str, /, **context: object) -> list[NDArray[Any]]:
    """The columns of a SELECT that gives at least one row, of numbers that are never NULL."""
    select = render(template, run.dialect, context)
    if isinstance(run.engine, DuckDB):  # Arrow's own to_numpy would import pandas
        columns = run.engine.fetch_arrow(select).columns
        return [np.concatenate([np.from_dlpack(chunk) for chunk in column.chunks]) for column in columns]
    return [np.array(column) for column in zip(*run.engine.fetch(select), strict=True)]


def lookup(run: Run, label: str, columns: Mapping[str, type], rows: Sequence[Sequence[Any]]) -> Sql:
    """Rows from Python as a relation, which needs an alias."""
    if len(rows) * len(columns) <= MOST_VALUES_IN_SQL:
        return written_out(run.dialect, columns, rows)
    import pyarrow

    types = {int: pyarrow.int64(), float: pyarrow.float64(), str: pyarrow.string(), bool: pyarrow.bool_()}
    arrays = [pyarrow.array(v, types[held]) for v, held in zip(zip(*rows, strict=True), columns.values(), strict=True)]
    return run.upload(label, pyarrow.table(arrays, names=list(columns)))


def written_out(dialect: Dialect, columns: Mapping[str, type], rows: Sequence[Sequence[Any]]) -> Sql:
    types = {int: Sql("BIGINT"), float: dialect.float_type, str: dialect.text_type, bool: Sql("BOOLEAN")}
    context = {
        "columns": [(Name(name), types[held]) for name, held in columns.items()],
        "rows": [list(map(Literal, row)) for row in rows or [[None] * len(columns)]],
        "is_empty": not rows,
    }
    return subquery(render("trees/values", dialect, context))
