"""Data frames and lists as Arrow tables. The engine's own reader of pandas types objects by a sample, and rounds."""

from typing import TYPE_CHECKING, Any

import pyarrow

from sqlmine.engine.cells import as_array
from sqlmine.errors import InputError

if TYPE_CHECKING:
    import pandas


def as_table(source: Any) -> object:
    """Something that the embedded engine reads as it is."""
    if isinstance(source, list | tuple):
        return pyarrow.table({"item": _of_objects([_as_list(value) for value in source])})
    if hasattr(source, "reset_index"):
        return _of_pandas(source if source.ndim == 2 else source.to_frame(source.name or "item"))
    if not hasattr(source, "__arrow_c_stream__"):
        raise InputError(
            f"Cannot read a {type(source).__name__}. A source is a file name, table name or SELECT; "
            "a pandas, Polars or Arrow table; or a list of baskets."
        )
    return source


def _of_pandas(frame: "pandas.DataFrame") -> pyarrow.Table:
    """A named index is a column like any other."""
    if levels := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(levels)
    columns = [_of_series(column) for _, column in frame.items()]
    return pyarrow.table(columns, names=list(map(str, frame.columns)))


def _of_series(column: "pandas.Series[Any]") -> pyarrow.Array:
    import pandas

    if isinstance(column.dtype, pandas.SparseDtype):
        column = pandas.Series(column.to_numpy())
    values = column.cat.categories if isinstance(column.dtype, pandas.CategoricalDtype) else column
    if isinstance(values.dtype, pandas.IntervalDtype | pandas.PeriodDtype):
        column = column.astype("string")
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
    items = [None if item != item else _as_list(item) for cell in cells for item in cell or ()]  # NaN is no item
    is_missing = pyarrow.array([cell is None for cell in cells])
    return pyarrow.LargeListArray.from_arrays(starts, as_array(items), mask=is_missing)
