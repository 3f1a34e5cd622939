"""A small table made in Python: spelled out in SQL, or if it is larger and there is an engine, sent to it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run, Steps
from sqlmine.engine.values import Kind, Literal, Name, Sql, Table

MOST_SPELLED = 5000  # values. Loading Arrow takes longer than most whole fits.

Columns = Mapping[str, tuple[Kind, Any]]  # each a list or a NumPy array


def constants(steps: Steps, label: str, columns: Columns, is_result: bool = False) -> Table:
    cells = sum(len(values) for _, values in columns.values())
    if isinstance(steps, Run) and not 0 < cells <= MOST_SPELLED:
        return steps.upload(label, _as_arrow(columns), lasting=is_result)
    fn = steps.dialect
    types = {Kind.INTEGER: Sql("BIGINT"), Kind.FLOAT: fn.float_type, Kind.TEXT: fn.text_type}
    named = [(Name(name), types.get(kind) or Sql(kind.name)) for name, (kind, _) in columns.items()]
    rows = list(zip(*(_spelled(fn, *column) for column in columns.values()), strict=True))
    if is_result:
        return steps.finish("clustering/constants", columns=named, rows=rows)
    return steps.store("clustering/constants", label, columns=named, rows=rows)


def _spelled(dialect: Dialect, kind: Kind, values: Any) -> list[Sql]:
    return [
        dialect.constant_float(value)
        if kind is Kind.FLOAT and value is not None
        else dialect.quote_literal(Literal(value))
        for value in (values.tolist() if isinstance(values, np.ndarray) else values)
    ]


def _as_arrow(columns: Columns) -> Any:
    import pyarrow

    types = {
        Kind.INTEGER: pyarrow.int64(),
        Kind.FLOAT: pyarrow.float64(),
        Kind.TEXT: pyarrow.string(),
        Kind.DATE: pyarrow.date32(),
        Kind.TIMESTAMP: pyarrow.timestamp("us"),
    }
    return pyarrow.table({name: pyarrow.array(values, types[kind]) for name, (kind, values) in columns.items()})
