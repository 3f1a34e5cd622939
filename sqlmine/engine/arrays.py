"""Summaries on their way from an engine into NumPy."""

import itertools
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from sqlmine.engine.run import Run

if TYPE_CHECKING:
    import pyarrow

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


@runtime_checkable
class GivesArrow(Protocol):
    def fetch_arrow(self, select: str) -> "pyarrow.Table": ...


def fetch_columns(run: Run, template: str, /, **context: object) -> list[NDArray[Any]]:
    """The columns of a SELECT that gives at least one row, of numbers that are never NULL."""
    select = run.render(template, context)
    if isinstance(run.engine, GivesArrow):  # Arrow's own to_numpy would import pandas
        columns = run.engine.fetch_arrow(select).columns
        return [np.concatenate([np.from_dlpack(chunk) for chunk in column.chunks]) for column in columns]
    rows = run.engine.fetch(select)
    return list(np.fromiter(itertools.chain.from_iterable(rows), float).reshape(len(rows), -1).T)
