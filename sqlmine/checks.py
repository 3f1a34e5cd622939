"""Checks of an option's value, worded alike in every command. Each takes the value first and its flag last."""

import operator
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from sqlmine.errors import InputError

Number = float | int | str | Decimal | Fraction

_NAMING_COLUMNS = ("basket", "item", "text", "features", "ignore", "categories", "keep", "identifiers", "group")


def plain_option(name: str, value: Any) -> Any:
    """NumPy's scalars and arrays, a pandas Index and sets as Python's own values; a column's number as its name."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if getattr(value, "ndim", 2) < 2 and (name in _NAMING_COLUMNS or not hasattr(value, "reset_index")):
        value = float(str(value)) if getattr(value, "dtype", None) == "float32" and not value.ndim else value.tolist()
    return str(value) if name in _NAMING_COLUMNS and type(value) is int else value


def check_positive(value: object, flag: str, *, or_zero: bool = False) -> None:
    least = 0 if or_zero else 1
    if value is not None and (not isinstance(value, Integral) or int(value) < least):
        raise InputError(f"{flag} takes a whole number of at least {least}, not {value!r}.")


def check_choice(value: object, choices: Collection[str], flag: str, *, or_none: bool = False) -> None:
    if value not in choices and not (or_none and value is None):
        raise InputError(f"{flag} takes one of {', '.join(choices)}; not {value!r}.")


def whole_number(value: object, flag: str) -> int:
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        raise InputError(f"{flag} takes a whole number, not {value!r}.") from None


def exact(value: Number, flag: str, *, at_most_one: bool = True) -> Fraction:
    """The fraction that the user meant: 0.07 and "7%" are 7/100, and the float 5/6 is 5/6."""
    text = str(value).strip()
    try:
        fraction = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise InputError(f'{flag} takes a number such as 0.05 or 5%, not "{value}".') from None
    if fraction < 0:
        raise InputError(f"{flag} cannot be negative, and it is {value}.")
    if at_most_one and fraction > 1:
        ways = [f"--min-count {fraction}"] if flag == "--min-support" and fraction.denominator == 1 else []
        ways += [f"{flag} {float(fraction / 100):g}"] if fraction <= 100 else []
        raise InputError(f"{flag} is a share between 0 and 1, not {value}." + _try(ways))
    # Nine digits keep its products with counts within 64 bits.
    return fraction.limit_denominator(10**9 if at_most_one else 10**6) or fraction


def _try(ways: list[str]) -> str:
    return f"\nTry: {' or '.join(ways)}" if ways else ""
