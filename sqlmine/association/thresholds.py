"""The options that say what to mine, checked. Thresholds are exact fractions: 0.07 * 100 is not 7 in floats."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from sqlmine.checks import Number, check_choice, check_positive, exact
from sqlmine.errors import InputError

PAIR_METHODS = ("auto", "selfjoin", "okbaskets", "sort", "counters", "buckets", "bitmaps")
LEVEL_METHODS = ("auto", "join", "bitmap")
BUDGET = 50_000_000


class Ratio(NamedTuple):
    numerator: int
    denominator: int


def ratio(value: Number, flag: str, *, at_most_one: bool = True) -> Ratio:
    return Ratio(*exact(value, flag, at_most_one=at_most_one).limit_denominator(10**9).as_integer_ratio())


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
