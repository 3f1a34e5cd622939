"""The options that say what to mine, checked. Thresholds are exact fractions: 0.07 * 100 is not 7 in floats."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import NamedTuple

from sqlmine.errors import InputError

Number = float | int | str | Decimal | Fraction

PAIR_METHODS = ("auto", "selfjoin", "okbaskets", "sort", "counters", "buckets", "bitmaps")
LEVEL_METHODS = ("auto", "join", "bitmap")
BUDGET = 50_000_000


class Ratio(NamedTuple):
    numerator: int
    denominator: int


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


def ratio(value: Number, flag: str, *, at_most_one: bool = True) -> Ratio:
    return Ratio(*exact(value, flag, at_most_one=at_most_one).limit_denominator(10**9).as_integer_ratio())


def check_positive(value: object, flag: str) -> None:
    if value is not None and (not isinstance(value, Integral) or int(value) < 1):
        raise InputError(f"{flag} takes a whole number of at least 1, not {value!r}.")


def check_choice(value: object, choices: Sequence[str], flag: str) -> None:
    if value not in choices:
        raise InputError(f"{flag} takes one of {', '.join(choices)}; not {value!r}.")


@dataclass(frozen=True)
class Search:
    """Which itemsets to look for, and how."""

    min_support: Number | None = None
    min_count: int | None = None
    max_size: int | None = None
    pairs: str = "auto"
    levels: str = "auto"
    budget: int = BUDGET

    def __post_init__(self) -> None:
        check_positive(self.min_count, "--min-count")
        check_positive(self.max_size, "--max-size")
        check_positive(self.budget, "--budget")
        check_choice(self.pairs, PAIR_METHODS, "--pairs")
        check_choice(self.levels, LEVEL_METHODS, "--levels")
        if self.min_support is not None:
            exact(self.min_support, "--min-support")

    def check_one_threshold(self) -> None:
        if self.min_support is not None and self.min_count is not None:
            raise InputError("Give --min-support or --min-count, not both: they set the same threshold.")

    @property
    def has_threshold(self) -> bool:
        return self.min_support is not None or self.min_count is not None

    @property
    def support(self) -> Fraction | None:
        return None if self.min_support is None else exact(self.min_support, "--min-support")

    def count_for(self, baskets: int) -> int | None:
        """The fewest baskets that make an itemset frequent, or None if no threshold was given."""
        if self.support is not None:
            return max(1, math.ceil(self.support * baskets))
        return None if self.min_count is None else int(self.min_count)

    def allows(self, size: int) -> bool:
        return self.max_size is None or size <= self.max_size


def _try(ways: list[str]) -> str:
    return f"\nTry: {' or '.join(ways)}" if ways else ""
