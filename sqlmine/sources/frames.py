"""Data frames and lists as Arrow tables. The engine's own reader of pandas types objects by a sample, and rounds."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import pyarrow

from sqlmine.engine.cells import as_array
from sqlmine.errors import InputError

if TYPE_CHECKING:
    import pandas


def as_table(source: Any) -> object:
    """Something that the embedded engine reads as it is."""
    if isinstance(source, list | tuple):
        baskets = list(map(_as_list, source))
        if not any(isinstance(basket, dict) for basket in baskets):
            return pyarrow.table({"item": _of_objects(baskets)})
    if hasattr(source, "reset_index"):
        return _of_pandas(source if source.ndim == 2 else source.to_frame(source.name or "item"))
    if not hasattr(source, "__arrow_c_stream__"):
        raise InputError(
            f"Cannot read a {type(source).__name__}. A source is a file name, table name or SELECT; "
            "a pandas, Polars or Arrow table; or a list of baskets."
        )
    return source


def index_names(source: Any) -> list[Hashable]:
    """The levels of a pandas index that become columns: those with a name of their own."""
    if not hasattr(source, "reset_index"):
        return []
    taken = source.columns if source.ndim == 2 else [source.name]
    return [name for name in source.index.names if name is not None and name not in taken]


def _of_pandas(frame: "pandas.DataFrame") -> pyarrow.Table:
    if levels := index_names(frame):
        frame = frame.reset_index(levels)
    columns = [_of_series(column) for _, column in frame.items()]
    return pyarrow.table(columns, names=list(map(str, frame.columns)))


def _of_series(column: "pandas.Series[Any]") -> pyarrow.Array:
    import pandas

    if isinstance(column.dtype, pandas.SparseDtype):
        column = pandas.Series(column.to_numpy())
    values = column.cat.categories if isinstance(column.dtype, pandas.CategoricalDtype) else column
    if isinstance(values.dtype, pandas.IntervalDtype | pandas.PeriodDtype) or values.dtype.kind == "c":
        column = column.astype("string")
    elif values.dtype == "float16":
        column = column.astype("float32")
    elif values.dtype == object and pandas.api.types.infer_dtype(values) != "string":
        cells = column.astype(object).where(column.notna(), None).tolist()
        return _of_objects(list(map(_as_list, cells)))
    return pyarrow.array(column, from_pandas=True)


def _as_list(cell: Any) -> Any:
    """Sets, tuples and arrays are all lists of items; NumPy's scalars are Python's."""
    return list(cell) if isinstance(cell, set | frozenset | tuple) else getattr(cell, "tolist", lambda: cell)()


def _of_objects(cells: list[Any]) -> pyarrow.Array:
    if {type(cell) for cell in cells} - {type(None)} != {list}:
        return as_array(cells)
    starts = [0]
    for cell in cells:
        starts.append(starts[-1] + len(cell or ()))
    items = [None if _is_missing(item) else _as_list(item) for cell in cells for item in cell or ()]
    is_missing = pyarrow.array([cell is None for cell in cells])
    return pyarrow.LargeListArray.from_arrays(starts, as_array(items), mask=is_missing)


def _is_missing(item: Any) -> bool:
    """NaN, NaT and pandas' NA are the values that do not equal themselves."""
    return _as_list(item == item) is not True
