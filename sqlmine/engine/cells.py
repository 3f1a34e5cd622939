"""Python's values as an Arrow column, where they may be of mixed types."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time
from numbers import Number

import pyarrow


def as_array(values: Sequence[object]) -> pyarrow.Array:
    """Text, unless all are of one type, or all are numbers or times."""
    kinds = set(map(type, values)) - {type(None)}
    if len(kinds) > 1 and all(issubclass(kind, date) for kind in kinds):
        values = [datetime.combine(value, time()) if type(value) is date else value for value in values]
        kinds = {datetime}
    if len(kinds) <= 1 or (bool not in kinds and all(issubclass(kind, Number) for kind in kinds)):
        with suppress(pyarrow.ArrowException, OverflowError):
            return pyarrow.array(values)
    return pyarrow.array(list(map(_as_text, values)), pyarrow.string())


def _as_text(value: object) -> str | None:
    return None if value is None else str(value).removesuffix(".0") if isinstance(value, float) else str(value)
