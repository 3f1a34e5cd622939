"""What MySQL's drivers give for the types that Python lacks."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

NAMES = ("mysql", "mariadb")
# The protocol's numbers for the types.
_DATES, _TIME, _BIT = (7, 10, 12), 11, 16
_DAY = timedelta(days=1)


def as_meant(values: Sequence[Any], description: Sequence[Any]) -> Sequence[object]:
    """One column's values, given its entry in the cursor's description."""
    _, code, _, length, *_ = description
    if code in _DATES:  # a date with a zero in it comes as text
        return [None if isinstance(value, str) else value for value in values]
    if code == _TIME:  # which may also be a span of hours
        return [v if v is None else (datetime.min + v).time() if timedelta() <= v < _DAY else str(v) for v in values]
    if code == _BIT:
        read = bool if length == 1 else int
        return [read(int.from_bytes(value)) if isinstance(value, bytes) else value for value in values]
    return values
